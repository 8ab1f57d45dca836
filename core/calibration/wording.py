"""Describing a study in plain words."""

from collections.abc import Collection

from core.calibration.record import CheckName, Findings, StudyFigure, StudyPlan
from core.models.standing import Examinee, JudgedRole
from core.wording import listed

ROLE_NAMES: dict[JudgedRole, str] = {
    "observer": "observer",
    "film": "film judge",
    "jury": "jury",
    "rubric": "rubric judge",
}
_JOBS: dict[JudgedRole, str] = {
    "observer": "audit pictures",
    "film": "judge films",
    "jury": "compare attempts with a target",
    "rubric": "score entries by a rubric",
}
# What to say of the model when each check holds, and when it does not.
_SHOWN: dict[CheckName, tuple[str, str]] = {
    "replies": ("", "gives replies that stay malformed"),
    "order": (
        "tells weak from middling from strong",
        "does not tell weak, middling and strong apart well enough",
    ),
    "band": ("", "puts middling work outside the band"),
    "control": ("", "lets one fixed entry win anywhere"),
    "probes": ("fell for no probe", ""),
    "position": ("chooses rightly in either order", "does not choose the better of two in both orders"),
    "priming": ("is not swayed by a false spec", "sees what a false spec tells it to"),
    "repeatability": ("repeats itself", "changes its mind from run to run"),
    "agreement": ("agrees with the labels", "agrees too little with the labels"),
}


def check_name(name: CheckName) -> str:
    return "Negative control" if name == "control" else name.capitalize()


def model_of(who: Examinee) -> str:
    if not who.embedded:
        return who.model
    return "The stand-in" if who.role == "jury" else "The embedded model"


def title(plan: StudyPlan) -> str:
    return f"{model_of(plan.examinee)} as {ROLE_NAMES[plan.role]}"


def about(plan: StudyPlan) -> str:
    form = "quick form" if plan.quick else "in full"
    size = f"{len(plan.samples)} samples, {plan.runs} runs each"
    return f"{plan.suite}, {form} · {size} · labels: {plan.labelled_by}"


def figure(shown: StudyFigure) -> str:
    found, unit = shown.estimate, shown.unit
    places = 0 if unit else 2 if shown.name in ("kappa", "rank correlation") else 1
    value, low, high = (
        f"{each:z.{places}f}".replace("-", "−") for each in (found.value, found.low, found.high)
    )
    return f"{shown.name} {value}{unit} ({low} to {high})"


def sentence(plan: StudyPlan, findings: Findings, accepted: Collection[CheckName] = ()) -> str:
    """Say whether the model can be trusted in its role, and why."""
    model, job = model_of(plan.examinee), _JOBS[plan.role]
    if faults := [_fault(name, findings) for name in findings.missed if name not in accepted]:
        return f"{model} cannot be trusted to {job}: it {listed(faults)}. Its verdicts are provisional."
    merits = [_SHOWN[check.name][0] for check in findings.checks if check.holds and _SHOWN[check.name][0]]
    said = f"{model} can be trusted to {job}, on cases like this suite’s: it {listed(merits)}."
    if findings.missed:
        misses = [_fault(name, findings) for name in findings.missed]
        said += f" A lead has accepted that it {listed(misses)}."
    if plan.examinee.embedded and plan.role == "jury":
        said += " It sees no defects, so its scores stay provisional."
    return said


def _fault(name: CheckName, findings: Findings) -> str:
    if name != "probes":
        return _SHOWN[name][1]
    return f"fails the probes for {listed([probe.name for probe in findings.probes if not probe.holds])}"
