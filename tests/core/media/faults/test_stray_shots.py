import numpy as np
import pytest

from core.media.decoder import open_media
from core.media.faults.inspector import inspect_media
from core.task import Task
from tests.core.media.test_evidence import BLACK, WHITE, scene
from tests.support.media import write_film


def blend(one, other):
    return ((one.astype(int) + other) // 2).astype(np.uint8)


FILMS = {
    "between two shots": (lambda: scene(1, 14) + scene(4, 2) + scene(5, 14), [(14, 15)]),
    "at the head": (lambda: scene(4, 1) + scene(5, 14), [(0, 0)]),
    "at the tail": (lambda: scene(5, 14) + scene(6, 3), [(14, 16)]),
    "bright, between dark shots": (
        lambda: [f // 3 for f in scene(1, 14)] + scene(4, 1) + [f // 3 for f in scene(5, 14)],
        [(14, 14)],
    ),
    "a short shot": (lambda: scene(1, 14) + scene(4, 6) + scene(5, 14), []),
    "a montage": (lambda: scene(1, 14) + [f for n in range(4, 9) for f in scene(n, 3)] + scene(9, 14), []),
    "a blended cut": (lambda: [*scene(1, 14), blend(scene(1, 15)[-1], scene(5, 1)[0]), *scene(5, 14)], []),
    "a flash on a cut": (lambda: [*scene(1, 14), WHITE, *scene(5, 14)], []),
    "a black frame on a cut": (lambda: [*scene(1, 14), BLACK, *scene(5, 14)], []),
}


@pytest.mark.parametrize("kind", FILMS)
def test_what_is_a_stray_shot(tmp_path, kind):
    frames, strays = FILMS[kind]
    with open_media(write_film(tmp_path / "a.mp4", frames())) as media:
        found = inspect_media(media, Task(), ["stray shots"]).inspection.suspects
    assert [(each.first, each.last) for each in found if each.certainty != "faint"] == strays
