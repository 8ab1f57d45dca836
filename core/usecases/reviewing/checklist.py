"""A version's checklist: the fields that are left for a person, and their way through them."""

from collections.abc import Mapping

from core.judges.audit.rules import EyeVerdict, FieldVerdict
from core.project.records import Summary
from core.usecases.reviewing.assessment import Assessment


def when_it_must_hold(field: FieldVerdict) -> str:
    """Return words that say where in a film to look, or "" for a still."""
    if not field.sampled:
        return "at a moment that is not in the film"
    if field.sampled[0].frame is None:
        return ""
    if field.holds == "at":
        return f"at frame {field.moment}"
    if field.holds == "throughout":
        return "throughout the film"
    # "Somewhere" is otherwise only a default, which is wrong for an absence that the models did not read.
    return "somewhere in the film" if field.field.timing else ""


def audit_summary(found: Assessment) -> Summary | None:
    """Return the summary of the version's audit, if the audit is one of its judges."""
    review = found.version.review
    return review.summary if review and "audit" in found.judges else None


def left_to_check(found: Assessment) -> int:
    """Count the fields that wait for a person. None do once the version is signed off or decoded anew."""
    summary, review = audit_summary(found), found.version.review
    if not (summary and review) or found.signed_off or review.decode != found.version.media.decode:
        return 0
    return summary.left


class Walk:
    """A person's place in a checklist. It moves before an answer is saved, so quick keys never repeat a
    field."""

    def __init__(self, answers: Mapping[str, EyeVerdict | None]) -> None:
        """`answers` has every field of the checklist in order, with None for those still to check."""
        self.answers = dict(answers)
        self.current = next(iter(self.left), None)  # None is the finish
        self._given: list[str] = []

    @property
    def left(self) -> list[str]:
        return [field for field, answer in self.answers.items() if answer is None]

    @property
    def to_take_back(self) -> str | None:
        """The current field if it has an answer, and otherwise the one that was answered last."""
        latest_first = (self.current, *reversed(self._given))
        return next((field for field in latest_first if field and self.answers.get(field)), None)

    def follow(self, answers: Mapping[str, EyeVerdict | None]) -> None:
        """Take in what has changed elsewhere, and stay on the current field if it is still listed."""
        had_fields, self.answers = bool(self.answers), dict(answers)
        if not had_fields or (self.current and self.current not in answers):
            self.current = next(iter(self.left), None)

    def answer(self, verdict: EyeVerdict) -> str | None:
        """Answer the current field, move to the next that has no answer, and return the field answered."""
        field = self.current
        if field:
            self.answers[field] = verdict
            self._given.append(field)
            fields = list(self.answers)
            later = fields[fields.index(field) :]
            self.current = next((each for each in later if self.answers[each] is None), None)
        return field

    def take_back(self) -> str | None:
        """Clear an answer, go back to its field, and return that field."""
        if field := self.to_take_back:
            self.answers[field], self.current = None, field
        return field

    def step(self, by: int) -> None:
        """Move up or down the list without answering. The finish lies after the last field."""
        places = [*self.answers, None]
        self.current = places[max(0, min(places.index(self.current) + by, len(places) - 1))]
