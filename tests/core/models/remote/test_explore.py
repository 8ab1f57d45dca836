"""Finding local servers. Every port here is one that the test itself opened."""

import socket

from core.models.remote.explore import find_local_servers, list_models
from core.models.remote.keys import key_variables
from core.task import Task
from tests.support.model_keys import KEY
from tests.support.model_servers import ModelServer, Raw


def test_only_model_servers_are_found_and_no_key_is_sent(monkeypatch):
    with (
        ModelServer("ollama") as ollama,
        ModelServer(key=KEY) as locked,
        ModelServer(script=[Raw(200, "<html>A dev server</html>")]) as website,
        socket.socket() as deaf,
    ):
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(key_variables(locked.endpoint)[0], KEY)
        ports = [
            ("ollama", ollama.port, "Ollama"),
            ("openai", locked.port, "vLLM"),
            ("openai", website.port, "llama.cpp"),
            ("openai", deaf.getsockname()[1], "LM Studio"),
        ]
        found = find_local_servers(ports, Task())
    assert [(each.name, each.base_url) for each in found] == [
        (f"Ollama ({ollama.port})", ollama.base_url),
        (f"vLLM ({locked.port})", locked.base_url),
    ]
    assert KEY not in str(locked.headers)


def test_llama_servers_own_listing_says_which_models_see():
    listing = {
        "models": [
            {"model": "seer", "capabilities": ["completion", "multimodal"]},
            {"model": "reader", "capabilities": ["completion"]},
        ],
        "data": [{"id": "seer"}, {"id": "reader"}, {"id": "unstated"}],
    }
    with ModelServer(script=[Raw(200, listing)]) as server:
        listed = {each.id: each.sees for each in list_models(server.endpoint, Task())}
    assert listed == {"seer": True, "reader": False, "unstated": None}
