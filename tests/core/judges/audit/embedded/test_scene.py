import pytest
from PIL import Image

from core.judges.audit.embedded.observing.notes import InterviewNotes
from core.judges.audit.embedded.observing.scene import scenery_lines
from core.judges.audit.embedded.paint import colour_shares, small_copy
from core.models.embedded.messages import Sightings


@pytest.mark.parametrize(
    ("caption", "background", "pixels", "lines"),
    [
        ("Clouds in a blue sky.", "Hills.", "#3070d0", ["The sky is blue."]),
        ("Clouds in a blue sky.", "Hills.", "#d03020", []),
        ("Clouds.", "Sky.", "#d03020", ["The sky is red."]),
        ("Clouds in the sky.", "Hills.", "#3070d0", []),
    ],
)
def test_scenery_has_a_colour_only_where_the_describer_and_the_pixels_agree(
    caption, background, pixels, lines
):
    said, nothing = {"caption": caption, "background": background}, Sightings(found=(), best={})
    notes = InterviewNotes(said, {}, {}, nothing, None, {}, named=["sky"], present={"sky": 0.95})
    notes.surroundings = colour_shares(small_copy(Image.new("RGB", (64, 64), pixels)).reshape(-1, 3))
    assert [line.text for line in scenery_lines(notes)] == lines
