"""A provider that is added as one module appears on the Models page."""

import pytest

from core.errors import BadInput
from core.settings import load_settings
from tests.support.model_keys import KEY
from tests.support.model_page import choose, fill_in, open_page, shown
from tests.support.toy_provider import toy_server
from tests.support.waiting import eventually, until, wait_until_idle
from ui.features.models.endpoint_form import EndpointForm
from ui.features.models.status import GOOD


def test_a_new_provider_is_offered_saved_tested_and_given_roles(qtbot):
    with toy_server(key=KEY) as server:
        dialog = open_page(qtbot, "endpoints")
        dialog.endpoints.add.click()
        form, view = shown(dialog, EndpointForm), dialog.endpoints.view
        offered = [form.provider.itemData(row) for row in range(form.provider.count())]
        assert offered == ["openai", "ollama", "anthropic", "gemini", "toy"]
        choose(form.provider, "Toy box")
        assert eventually(form.address.placeholderText) == "https://toy.invalid/v1"
        assert fill_in(qtbot, dialog, address=f"127.0.0.1:{server.port}", key=KEY) is None
        until(view.models.topLevelItemCount)
        view.test.click()
        assert eventually(lambda: view.asking.state) == GOOD
        view.use_for_all.click()
        wait_until_idle()
        saved = load_settings().remote.model_for("observer")
        dialog.close()
    assert (saved.label, saved.endpoint.base_url) == ("toy:seer-1", server.base_url)
    assert saved.endpoint.concurrency == 2
    with pytest.raises(BadInput, match=r"provider: Input should be 'openai', .*'ollama' or 'gguf'"):
        load_settings()
