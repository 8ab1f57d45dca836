import numpy as np
from PIL import Image

from core.calibration.synthetic.scenes import Solid, render
from core.judges.audit.embedded.observing.figures import find_figures
from core.media.pixels import Box
from core.models.embedded.messages import Sighting, Sightings


def box_round(mask):
    rows, columns = np.nonzero(mask)
    height, width = mask.shape
    return Box(
        left=columns.min() / width,
        top=rows.min() / height,
        right=(columns.max() + 1) / width,
        bottom=(rows.max() + 1) / height,
    )


def boxes_kept(picture, *boxes):
    """The locator's boxes, the strongest first."""
    found = tuple(Sighting(box=box, scores={"ball": 0.4 - 0.1 * place}) for place, box in enumerate(boxes))
    located = Sightings(found=found, best={"ball": 0.4})
    return [figure.box for figure in find_figures(picture, {"ball": 1}, located, located, None)]


def ball_and_shadow():
    picture = render((Solid("sphere", "red", (0, 0.5, 0)),))
    pixels = np.asarray(picture).astype(int)
    red = np.ptp(pixels, axis=-1) > 30
    return picture, box_round(red), box_round(~red & (pixels[..., 0] < 0.7 * pixels[0, 0, 0]))


def test_a_hard_shadow_is_not_counted_as_one_more_thing():
    picture, ball, shadow = ball_and_shadow()
    assert boxes_kept(picture, ball, shadow) == [ball]


def test_a_grey_thing_at_the_foot_of_another_is_still_counted():
    pixels = np.asarray(
        render((Solid("sphere", "red", (0, 0.5, 0)), Solid("sphere", "green", (1.0, 0.5, 1.2))))
    )
    green = pixels[..., 1] > pixels[..., 0].astype(int) + 45
    red = pixels[..., 0] > pixels[..., 1].astype(int) + 30
    picture = Image.fromarray(np.where(green[..., None], pixels[..., 1:2], pixels))
    behind, grey = box_round(red), box_round(green)
    assert behind.shared_area(grey) > 0
    assert boxes_kept(picture, behind, grey) == [behind, grey]
