"""Bounded reply grammars, and what a retry is told."""

import importlib
import json
import pkgutil
import random
from typing import Annotated

import jsonschema
import pytest
from pydantic import Field

import core
from core.judges.film.axes import AXES, DIALS
from core.judges.film.remote.replies import (
    DialAnswers,
    Scoresheet,
    check_dials,
    check_scoresheet,
    dials_limits,
    scoresheet_for,
    scoresheet_limits,
)
from core.judges.rubric.scorers import _reply_type as rubric_reply
from core.models.calls import MemoryJournal
from core.models.remote.connections import Connections
from core.models.remote.providers.base import PROVIDERS
from core.models.remote.question import Question
from core.models.remote.replies.bounds import MOST_REPLY_TOKENS, bounded_schema, longest_reply_tokens
from core.models.remote.replies.failures import UnfitReply
from core.models.remote.replies.schema import Reply, portable_schema
from core.task import Task
from tests.support.ledgers import known_fix
from tests.support.model_servers import ModelServer, Raw
from tests.support.model_wires import check_portable


def reply_types():
    """Every reply type in the product, so that a new one is tested without being listed here."""
    for module in pkgutil.walk_packages(core.__path__, "core."):
        if "(Reply)" in module.module_finder.find_spec(module.name).loader.get_source(module.name):
            importlib.import_module(module.name)
    declared = [each for each in Reply.__subclasses__() if each.__module__.startswith("core.")]
    # The scoresheet and the rubric's reply get their fields from the axes that are judged.
    made = [scoresheet_for(AXES), rubric_reply(("wit", "economy")), rubric_reply(("wit",))]
    return [each for each in declared if each is not Scoresheet] + made


def allowed(node, rng=None):
    """A value that the schema allows: a random one, or without `rng` the longest. It needs every bound."""

    def between(least, most):
        return rng.randint(least, most) if rng else most

    if "enum" in node:
        return rng.choice(node["enum"]) if rng else max(node["enum"], key=lambda each: len(str(each)))
    match node["type"]:
        case "object":
            return {name: allowed(each, rng) for name, each in node["properties"].items()}
        case "array" if "prefixItems" in node:
            assert node["maxItems"] == len(node["prefixItems"])
            return [allowed(each, rng) for each in node["prefixItems"]]
        case "array":
            return [
                allowed(node["items"], rng) for _ in range(between(node.get("minItems", 0), node["maxItems"]))
            ]
        case "string":
            return "w" * between(node.get("minLength", 0), node["maxLength"])
        case "integer":
            return between(node["minimum"], node["maximum"])
    assert node["type"] == "boolean"
    return False


def test_every_reply_type_is_bounded_and_its_longest_reply_fits():
    found = reply_types()
    assert {"Ballot", "DialAnswers", "Primed", "ColourReply"} < {each.__name__ for each in found}
    for reply_type in found:
        schema = bounded_schema(reply_type)
        longest = allowed(schema)
        jsonschema.validate(longest, schema)
        reply_type.model_validate(longest)
        assert len(json.dumps(longest)) / 3 <= longest_reply_tokens(schema) <= MOST_REPLY_TOKENS, reply_type
        check_portable(portable_schema(reply_type))


class Wordy(Reply):
    many: list[str] = Field(json_schema_extra={"maxItems": 900})
    title: Annotated[str, Field(json_schema_extra={"maxLength": 1000})]


def test_a_stated_bound_is_never_lowered_and_binds_only_the_grammar():
    fields = bounded_schema(Wordy)["properties"]
    assert (fields["many"]["maxItems"], fields["title"]["maxLength"]) == (900, 1000)
    assert fields["many"]["items"]["maxLength"] == 80
    assert len(Wordy(many=[], title="w" * 2000).title) == 2000


@pytest.mark.parametrize("seed", range(20))
def test_any_film_reply_under_its_limits_is_valid_by_the_third_try(seed):
    rng = random.Random(seed)
    duration, axes = rng.choice([0.4, 7.04, 45.5, 900.3]), tuple(rng.sample(AXES, rng.randint(6, 8)))
    ids, notes = [f"F{number}" for number in range(1, rng.randint(1, 6))], ["F9"] * rng.randint(0, 1)
    fixes = [known_fix(id=each, source="film", state="open", axis=rng.choice(axes)) for each in ids]
    limits, reply_type = scoresheet_limits(axes, duration, ids, notes), scoresheet_for(axes)

    def check():
        reply = reply_type.model_validate(allowed(bounded_schema(reply_type, limits), rng))
        check_scoresheet(reply, duration, fixes)

    for _ in range(2):
        try:
            check()
            break
        except UnfitReply as unfit:
            limits |= unfit.limits
    else:
        check()
    dials = DialAnswers.model_validate(
        allowed(bounded_schema(DialAnswers, dials_limits(DIALS, duration)), rng)
    )
    check_dials(dials, DIALS)
    assert [each.dial for each in dials.dials] == list(DIALS)


class Count(Reply):
    count: int = Field(ge=0)
    note: str = ""


QUESTION = Question(role="auditor", prompt_version="1", instructions="Count.", text="How many?")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_retry_says_what_was_wrong_and_is_recalled_afterwards(provider):
    with ModelServer(provider, script=[None, "cut-off reply"]) as server:
        counts = iter([-1, 0, 3])
        server.reply = lambda text, pictures, schema: {"count": next(counts)}
        client, journal = Connections(first_wait=0).client(server.model), MemoryJournal()
        assert [client.ask(QUESTION, Count, journal, Task()).count for _ in range(2)] == [3, 3]
    first, second, third = (each.text for each in server.requests)
    assert "<problem>" not in first
    assert "count: Input should be greater than or equal to 0" in second
    assert "was cut off" in third and "greater than" not in third
    assert journal.calls[0].correction == ""
    assert "was cut off" in journal.calls[2].text_sent


def test_a_llama_server_that_rambles_is_asked_again_under_bounds():
    rambled = {
        "choices": [{"message": {"content": "{"}, "finish_reason": "length"}],
        "timings": {"predicted_n": 120},
        "usage": {"completion_tokens": 120},
    }
    with ModelServer(script=[Raw(200, rambled)]) as server:
        server.takes_bounds = True
        server.reply = lambda text, pictures, schema: {"count": 3}
        Connections(first_wait=0).client(server.model).ask(QUESTION, Count, MemoryJournal(), Task())
    first, second = (each.body for each in server.requests)
    check_portable(first["response_format"]["json_schema"]["schema"])
    bounded = second["response_format"]["json_schema"]["schema"]
    assert allowed(bounded)["count"] == 99_999
    assert len(allowed(bounded)["note"]) == 300  # it is shortened to the room that the first reply had
    assert second["chat_template_kwargs"] == {"enable_thinking": False}
