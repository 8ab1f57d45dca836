"""Addresses and model names as people type them. Nothing here is sent anywhere."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from core.models.remote.endpoint import Endpoint, RemoteModel
from core.models.remote.providers.base import PROVIDERS
from core.models.remote.roles import RemoteSettings, choose_model, choose_models

FARM = Endpoint.at("openai", "gpu7:8000").model_copy(update={"name": "Farm", "concurrency": 16})
BIG = RemoteModel(endpoint=FARM, id="big")
SAVED = RemoteSettings().with_endpoint(FARM).with_role("observer", BIG).with_role("film", BIG)


@pytest.mark.parametrize(
    ("provider", "typed", "address"),
    [
        ("openai", " localhost:8080 ", "http://localhost:8080/v1"),
        ("openai", "http://GPU7:8000/v1/chat/completions", "http://gpu7:8000/v1"),
        ("openai", "openrouter.ai/api/v1/", "https://openrouter.ai/api/v1"),
        ("openai", "[::1]:8080", "http://[::1]:8080/v1"),
        ("ollama", "localhost:11434/api/chat", "http://localhost:11434"),
        ("ollama", "http://localhost:11434/v1", "http://localhost:11434"),
        ("anthropic", "https://proxy.example:443/claude", "https://proxy.example/claude/v1"),
        ("gemini", "https://proxy.example/v1beta/models", "https://proxy.example/v1beta"),
    ],
)
def test_an_address_has_one_spelling(provider, typed, address):
    assert Endpoint.at(provider, typed).base_url == address


@pytest.mark.parametrize(
    "typed", ["", "ftp://a/v1", "a b", "gpu7:99999", "http://ada:secret@gpu7/v1", "gpu7/v1?key=secret"]
)
def test_a_bad_address_is_refused_without_being_repeated(typed):
    with pytest.raises(BadInput, match="cannot be used") as raised:
        Endpoint.at("openai", typed)
    assert "secret" not in str(raised.value)


_PIECES = ["http://", "gpu7", ".example", ":", "80", "/", "/v1", "/api", "/models", "[::1]", " ", "é", "@"]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.sampled_from(list(PROVIDERS)), st.lists(st.sampled_from(_PIECES), max_size=7).map("".join))
def test_any_address_is_refused_or_survives_being_saved(provider, typed):
    try:
        endpoint = Endpoint.at(provider, typed)
    except BadInput:
        return
    assert Endpoint.model_validate_json(endpoint.model_dump_json()) == endpoint


@pytest.mark.parametrize(
    ("model", "address", "host"),
    [
        ("openai:m", "127.0.0.1:8080", None),
        ("openai:m", "[::1]:8080", None),
        ("ollama:gemma4:12b", None, None),
        ("ollama:gemma4:31b-cloud", None, "ollama.com"),
        ("openai:gemma4:cloud", "localhost:11434", "ollama.com"),
        ("openai:our-cloud", "gpu7:8000", "gpu7:8000"),
        ("openai:m", "localhost.other.example", "localhost.other.example"),
        ("anthropic:m", None, "api.anthropic.com"),
    ],
)
def test_where_pictures_go(model, address, host):
    assert choose_models(RemoteSettings(), model, base_url=address).pictures_go_to == host


def test_flags_overrule_the_saved_roles():
    assert (choose_models(SAVED).observer, choose_models(SAVED).auditor) == (BIG, None)
    assert choose_models(SAVED, "Local").observer is None
    both = choose_models(SAVED, "openai:other", base_url="http://gpu7:8000/v1/")
    assert both.observer == both.auditor == RemoteModel(endpoint=FARM, id="other")
    text_only = choose_models(SAVED, "local", "openai:reader", "gpu7:8000")
    assert (text_only.pictures_go_to, text_only.text_goes_to) == (None, "gpu7:8000")


def test_another_providers_auditor_does_not_take_the_observers_address():
    chosen = choose_models(SAVED, "openai:big", "anthropic:reader", "gpu7:8000")
    assert chosen.auditor.endpoint.base_url == PROVIDERS["anthropic"].usual_address


def test_the_film_role_is_chosen_apart():
    assert choose_model(SAVED.with_role("observer", None), "film") == BIG
    assert choose_model(SAVED, "film", "local") is None
    assert choose_model(SAVED, "film", "ollama:gemma4:12b").id == "gemma4:12b"
    with pytest.raises(BadInput, match="needs a model"):
        choose_model(SAVED, "film", base_url="gpu8:8000")


@pytest.mark.parametrize("flags", [{"model": "gpt"}, {"model": "openai:"}, {"base_url": "gpu7:8000"}])
def test_bad_flags_say_what_to_write(flags):
    with pytest.raises(BadInput, match="openai:ID"):
        choose_models(SAVED, **flags)


def test_roles_follow_a_renamed_endpoint_and_leave_a_removed_one():
    renamed = FARM.model_copy(update={"name": "Cluster"})
    assert SAVED.with_endpoint(renamed, FARM).model_for("film").endpoint == renamed
    assert SAVED.without_endpoint(FARM) == RemoteSettings()
    with pytest.raises(BadInput, match="already an endpoint"):
        SAVED.with_endpoint(FARM)
    with pytest.raises(BadInput, match="another window"):
        RemoteSettings().with_role("film", BIG)
