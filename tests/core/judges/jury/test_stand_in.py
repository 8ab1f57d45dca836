import pytest
from PIL import Image
from scipy.stats import spearmanr

from core.calibration.synthetic.damage import DAMAGES
from core.calibration.synthetic.films import frames_at
from core.judges.jury.round import Jury, hold_round
from core.judges.jury.stand_in import StandIn
from core.media.pixels import Pixels
from core.models.calls import MemoryJournal
from core.models.embedded.catalogue import EmbeddedSettings
from core.models.embedded.process import EmbeddedModels
from core.task import Task
from resources import RESOURCES

STEPS = (0, 0.2, 0.4, 0.6, 0.8, 1)


@pytest.mark.live
def test_the_real_stand_in_orders_graded_damage_and_puts_an_unrelated_picture_last():
    target = Image.open(RESOURCES / "sample" / "vases_v003.png").convert("RGB")
    models, journal = EmbeddedModels(EmbeddedSettings()), MemoryJournal()
    try:
        for kind, damage in DAMAGES.items():
            attempts = [
                Pixels.from_image(each)
                for each in (*(damage(target, step) for step in STEPS), *frames_at(24))
            ]
            verdict = hold_round(
                Pixels.from_image(target), attempts, Jury((), (), StandIn(models)), journal, Task()
            )
            *totals, unrelated = (score.marks.total for score in verdict.scores)
            assert totals[0] == pytest.approx(100, abs=0.1) and verdict.provisional
            assert -spearmanr(STEPS, totals).statistic >= 0.9 and unrelated < min(totals), kind
    finally:
        models.close()
