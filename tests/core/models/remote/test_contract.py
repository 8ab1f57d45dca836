"""One suite for all four providers, against servers that enforce their formats."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from core.errors import Cancelled
from core.judges.audit.remote.replies import Observation
from core.media.pixels import Pixels
from core.models.calls import MemoryJournal
from core.models.remote.connections import Connections
from core.models.remote.explore import Blind, list_models, try_model
from core.models.remote.keys import key_variables
from core.models.remote.question import Question, prompt
from core.models.remote.replies.failures import FaultKind, RemoteFailure
from core.task import Task
from tests.support.model_keys import KEY
from tests.support.model_replies import observation
from tests.support.model_servers import ModelServer, Raw
from tests.support.model_wires import WIRES

RED = Pixels.from_image(Image.new("RGB", (64, 48), (200, 30, 30)))
BLUE = Pixels.from_image(Image.new("RGB", (2000, 100), (30, 30, 200)))
LOOK = Question(
    role="observer", prompt_version="1", instructions=prompt("observer-2"), text="Look.", pictures=(RED,)
)
COUNTS = {
    "exact": lambda characters, pictures: characters // 4 + 800 * pictures,
    "text alone": lambda characters, pictures: characters // 4,
    "fixed": lambda characters, pictures: 12,
    "absent": lambda characters, pictures: None,
}


@pytest.fixture(params=WIRES)
def server(request):
    with ModelServer(request.param) as started:
        yield started


@pytest.fixture
def journal():
    return MemoryJournal()


def ask(server, journal, question=LOOK, task=None, connections=None):
    client = (connections or Connections(first_wait=0)).client(server.model)
    return client.ask(question, Observation, journal, task or Task())


def failure_of(server, journal, **others):
    with pytest.raises(RemoteFailure) as raised:
        ask(server, journal, **others)
    assert not [call for call in journal.calls if call.request.role == "observer" and not call.failure]
    return raised.value


def test_a_reply_is_validated_recorded_and_never_asked_for_twice(server, journal):
    reply = ask(server, journal)
    assert reply.subjects[0].colour == "red"
    (call,) = journal.calls
    assert (call.request.model, call.request.pictures) == (server.model.label, (RED.digest,))
    assert (call.input_tokens, call.output_tokens) == (len(server.requests[0].text) // 4 + 800, 70)
    assert "127.0.0.1" not in call.model_dump_json()
    assert ask(server, journal) == reply
    assert len(server.requests) == 1


def test_pictures_go_in_order_and_within_the_size_limit(server, journal):
    ask(server, journal, LOOK.model_copy(update={"pictures": (RED, BLUE)}))
    assert [picture.size for picture in server.requests[0].pictures] == [(64, 48), (1568, 78)]


def test_votes_share_no_record_and_only_local_servers_get_a_temperature(server, journal):
    for vote in range(3):
        ask(server, journal, LOOK.model_copy(update={"vote": vote, "temperature": 0.4}))
    settings = [each.body.get("options", each.body) for each in server.requests]
    sent = {(each["temperature"], each["seed"]) for each in settings if "temperature" in each}
    assert len(settings) == 3
    assert sent == ({(0.4, 1), (0.4, 4), (0.4, 7)} if server.provider in ("openai", "ollama") else set())


@pytest.mark.parametrize(
    "kind", ["bad key", "unknown model", "no vision", "quota spent", "context too small"]
)
def test_what_cannot_pass_is_named_and_tried_once(server, journal, kind):
    server.script.append(kind)
    assert failure_of(server, journal).kind == kind
    assert len(server.requests) == len(journal.calls) == 1


@pytest.mark.parametrize(
    "step", ["rate limit", "server error", "refusal", "cut-off reply", "malformed reply", "hang up"]
)
def test_what_can_pass_gets_three_tries(server, journal, step):
    server.script.extend([step] * 5)
    kind = {"hang up": FaultKind.SERVER_DOWN}.get(step, step)
    if (server.provider, step) == ("ollama", "refusal"):
        kind = FaultKind.MALFORMED
    assert failure_of(server, journal).kind == kind
    assert len(server.requests) == len(journal.calls) == 3
    reply = ask(server, journal)
    assert [bool(call.failure) for call in journal.calls[3:]] == [True, True, False]
    assert ask(server, journal) == reply
    assert len(server.requests) == 6


def test_a_silent_server_times_out(server, journal):
    server.delay = 60
    assert (
        failure_of(server, journal, connections=Connections(0, reply_seconds=0.05)).kind
        is FaultKind.TIMED_OUT
    )


def test_retry_after_is_waited_out(server, journal):
    server.script.append(Raw(429, "slow down", {"Retry-After": "0.3"}))
    started = time.monotonic()
    ask(server, journal)
    assert time.monotonic() - started >= 0.3


def test_a_wait_of_an_hour_is_reported_instead(server, journal):
    server.script.append(Raw(429, "slow down", {"Retry-After": "3600"}))
    assert "3600 s" in str(failure_of(server, journal))
    assert len(server.requests) == 1


@pytest.mark.parametrize("waiting_for", ["the reply", "its next try"])
def test_cancel_does_not_wait(server, journal, waiting_for):
    server.delay = 600
    if waiting_for == "its next try":
        server.script.append(Raw(429, "slow down", {"Retry-After": "100"}))
    task = Task()
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask, server, journal, task=task)
        while not (journal.calls if waiting_for == "its next try" else server.requests):
            time.sleep(0.005)
        task.cancel.set()
        assert isinstance(asking.exception(timeout=30), Cancelled)
    assert [bool(call.failure) for call in journal.calls] == [True]


def test_an_endpoint_is_held_to_its_concurrency(server):
    server.slots, server.delay, connections = 2, 0.05, Connections()
    together, answer = threading.Barrier(2, timeout=30), server.reply
    server.reply = lambda *asked: (together.wait(), answer(*asked))[1]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: ask(server, MemoryJournal(), connections=connections), range(6)))
    assert len(server.requests) == 6
    assert server.most_at_once <= 2


@pytest.mark.parametrize("counts", COUNTS)
def test_an_honest_server_works_however_it_counts(server, counts):
    server.count, connections = COUNTS[counts], Connections()
    for _ in range(2):
        assert ask(server, MemoryJournal(), connections=connections).subjects[0].colour == "red"
    assert len(server.requests) == (2 if counts == "exact" else 4)  # the picture check is made once


@pytest.mark.parametrize("counts", COUNTS)
def test_a_dropped_picture_gives_no_reply(server, journal, counts):
    server.count, server.drops_pictures = COUNTS[counts], True
    assert failure_of(server, journal).kind is FaultKind.PICTURE_DROPPED


def test_a_model_that_fails_the_picture_check_altogether_is_judged_by_its_counts(server, journal):
    server.reply, server.drops_pictures = lambda *asked: observation(), True
    assert failure_of(server, journal).kind is FaultKind.PICTURE_DROPPED
    server.count, server.drops_pictures = COUNTS["fixed"], False
    assert ask(server, journal).medium == "3D render"


def test_a_model_that_says_it_has_no_picture_is_believed(server, journal):
    server.reply = lambda *asked: observation(arrival={"image": "missing"})
    assert failure_of(server, journal).kind is FaultKind.PICTURE_DROPPED


@pytest.mark.parametrize("counts", ["exact", "absent"])
@pytest.mark.parametrize(
    "keeps",
    [lambda text: text[200:], lambda text: text[:-200], lambda text: text[:900] + text[-900:]],
    ids=["start cut", "end cut", "middle cut"],
)
def test_a_truncated_prompt_gives_no_reply(server, journal, keeps, counts):
    server.keeps, server.count = keeps, COUNTS[counts]
    assert failure_of(server, journal).kind is FaultKind.PROMPT_TRUNCATED


def test_a_low_count_at_a_round_size_is_truncation(server, journal):
    server.reply, server.count = lambda *asked: observation(arrival={}), lambda *sizes: 255
    assert failure_of(server, journal).kind is FaultKind.PROMPT_TRUNCATED


def test_a_key_is_sent_and_never_comes_back(server, journal, monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setenv(key_variables(server.endpoint)[0], KEY)
    server.key = "another"
    failure = failure_of(server, journal)
    assert failure.kind is FaultKind.BAD_KEY
    assert failure.__context__ is None
    server.key, server.reply = KEY, lambda *asked: observation(light=[f"Your key is {KEY}."])
    kept = f"{failure} {ask(server, journal)} {journal.calls} {caplog.text}"
    assert KEY[-10:] not in kept


def test_a_vendor_key_goes_to_no_other_address(server, journal, monkeypatch):
    for vendor in ("OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE", "OLLAMA", "OPENROUTER"):
        monkeypatch.setenv(f"{vendor}_API_KEY", KEY)
    ask(server, journal)
    assert server.headers
    assert KEY not in str(server.headers)


def test_no_redirect_or_proxy_takes_a_call_elsewhere(server, journal, monkeypatch):
    with ModelServer(server.provider) as other:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{other.port}")
        server.script.append(Raw(307, "", {"Location": other.base_url}))
        assert failure_of(server, journal).kind is FaultKind.WRONG_ADDRESS
        assert (len(server.requests), other.headers) == (1, [])


def test_models_are_listed_across_pages(server):
    reader, seer = list_models(server.endpoint, Task())
    assert (reader.id, seer.id) == ("reader-1", "seer-1")
    assert seer.sees is (None if server.provider == "gemini" else True)


def test_the_trial_passes_only_a_model_that_sees(server):
    assert try_model(server.model, Task(), Connections()) > 0
    server.drops_pictures = True
    with pytest.raises(Blind):
        try_model(server.model, Task(), Connections())


@pytest.mark.parametrize(
    "body", ["<html>Sign in</html>", [], {}, {"choices": 3, "content": 3, "candidates": [7]}]
)
def test_a_response_of_another_shape_is_a_failure_and_no_crash(server, journal, body):
    server.script.extend([Raw(200, body)] * 3)
    assert failure_of(server, journal).kind in (
        FaultKind.SERVER_ERROR,
        FaultKind.MALFORMED,
        FaultKind.CUT_OFF,
    )
