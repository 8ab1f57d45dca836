"""Sweeping 500 curves over 1,000 stored calls, against working each curve out in full.

./run benchmark sweep
"""

import random
import sys
import time

from core.calibration.findings import assess
from core.calibration.record import SampleRun, Study, StudyPlan
from core.calibration.replay import Replay
from core.calibration.samples import Sample
from core.calibration.scoring import score_of
from core.calibration.suite import TIERS
from core.judges.rubric.model import Curve
from core.judges.rubric.presets import presets
from core.models.standing import Examinee


def stored_study(cases=112, runs=3):
    chance, rubric = random.Random(0), presets()[1]
    samples = [
        Sample(kind=tier, case=case, name=str(case), step=case) for case in range(cases) for tier in TIERS
    ]
    about = {"suite": "random", "labelled_by": "nobody", "quick": False, "band": None}
    plan = StudyPlan(
        examinee=Examinee(role="rubric", model="m", setup=""),
        runs=runs,
        rubric=rubric,
        samples=samples,
        **about,
    )
    raw = [
        SampleRun(
            sample=place,
            run=run,
            raw={axis: chance.gauss(0.4 + place % 3 / 4, 0.2) for axis in rubric.weights},
        )
        for place in range(len(samples))
        for run in range(runs)
    ]
    readings = [each.model_copy(update={"score": score_of(plan, each)}) for each in raw]
    return Study(plan=plan, readings=readings, findings=assess(plan, readings))


def main():
    study = stored_study()
    curves = [Curve(low=low, span=span) for low in range(-40, -15) for span in range(75, 95)]
    started = time.perf_counter()
    replay = Replay(study)
    swept = replay.sweep(curves)
    took = time.perf_counter() - started
    some = swept[::25]
    full = [replay.under(replay.changed(each.curve.model_dump(), {})) for each in some]
    each_in_full = (time.perf_counter() - started - took) / len(some) * len(curves)
    same = all(
        abs(a.middling - b.tiers["middling"].win_rate.value) < 1e-3 for a, b in zip(some, full, strict=True)
    )
    print(f"{len(curves)} curves over {len(study.readings)} calls, replay included: {took:.2f} s")
    print(f"{each_in_full / took:.0f} times as fast as each in full; the same figures: {same}")
    return 0 if same and took < 1 else 1


if __name__ == "__main__":
    sys.exit(main())
