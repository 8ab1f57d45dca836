from datetime import UTC, datetime

import pytest

from core.models.standing import Examinee, Studied, model_standing, verdict_standing, with_study

WHO = Examinee(role="film", model="openai:a", setup="one")
CHANGED = WHO.model_copy(update={"setup": "two"})


def study(who, holds, day=1):
    return Studied(examinee=who, holds=holds, at=datetime(2026, 1, day, tzinfo=UTC), sentence="")


@pytest.mark.parametrize(
    ("studies", "standing", "verdicts"),
    [
        ([], "not calibrated", "not calibrated"),
        ([study(WHO, True)], "holds", "calibrated"),
        ([study(CHANGED, True)], "out of date", "not calibrated"),
        ([study(CHANGED, False)], "failed", "provisional"),
        ([study(WHO, False), study(WHO, True, 2)], "holds", "calibrated"),
        ([study(WHO, False, 2), study(WHO, True)], "failed", "provisional"),
        ([study(WHO.model_copy(update={"role": "jury"}), False)], "not calibrated", "not calibrated"),
    ],
)
def test_standings(studies, standing, verdicts):
    kept = ()
    for each in studies:
        kept = with_study(kept, each)
    assert (model_standing(kept, WHO), verdict_standing(kept, WHO)) == (standing, verdicts)


@pytest.mark.parametrize("role", ["observer", "film", "jury", "rubric"])
def test_the_embedded_models_count_as_failed_for_taste_until_a_study_holds(role):
    who = Examinee(role=role, model="local", setup="one", embedded=True)
    assert model_standing([], who) == ("not calibrated" if role == "observer" else "failed")
    assert model_standing([study(who, True)], who) == "holds"
