"""The barrier is in the types."""

import pytest
from pydantic import ValidationError

from core.judges.audit.barrier import AuditorInput, ObserverInput
from core.judges.audit.inventory import Inventory
from core.media.pixels import Pixels

PIXELS = Pixels(width=1, height=1, rgb=b"abc")


def kinds_in(schema):
    """Every JSON type and format that a value can hold, at any depth."""
    if isinstance(schema, list):
        return {kind for each in schema for kind in kinds_in(each)}
    if not isinstance(schema, dict):
        return set()
    own = schema.get("format", schema.get("type"))
    return ({own} if isinstance(own, str) else set()) | kinds_in(list(schema.values()))


def test_the_observers_input_has_no_place_for_text():
    assert kinds_in(ObserverInput.model_json_schema()) == {"object", "integer", "binary"}


def test_the_auditors_input_has_no_place_for_bytes():
    kinds = kinds_in(AuditorInput.model_json_schema())
    assert "string" in kinds
    assert not kinds & {"binary", "path"}


@pytest.mark.parametrize(
    "smuggle",
    [
        lambda: ObserverInput(pixels=PIXELS, name="three_vases.png"),
        lambda: Pixels(width=1, height=1, rgb=b"abc", info={"prompt": "three vases"}),
        lambda: Pixels(width=1, height=1, rgb=b"abc three vases"),
        lambda: AuditorInput(fields=(), inventory=Inventory(), pixels=PIXELS),
    ],
)
def test_nothing_else_can_be_put_in(smuggle):
    with pytest.raises(ValidationError):
        smuggle()


def test_metadata_does_not_survive_becoming_pixels():
    image = PIXELS.image()
    image.info["comment"] = b"three vases"
    pixels = Pixels.from_image(image)
    assert pixels.image().info == {}
    assert b"vases" not in pixels.png() + pixels.jpeg()
