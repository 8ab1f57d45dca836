"""Checking by eye: a person's yes or no to the fields that an audit left unverifiable."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from core.errors import BadInput
from core.judges.audit.rules import EyeVerdict, FieldVerdict, Override
from core.ledger.acts import named
from core.project.records import ReviewDetail, Version
from core.project.reviews.finishing import answer_in, override_in
from core.project.reviews.results import detail_in
from core.project.shots.listing import version_in
from core.project.storage.store import Db, Project
from core.task import Task
from core.usecases.originals.copies import review_pictures


def answer_fields(
    project: Project,
    review_id: str,
    answers: Mapping[str, EyeVerdict | None],
    by: str,
    *,
    frame: int | None = None,
) -> ReviewDetail:
    """Record all of the answers or none, and give the review as it then stands.

    Answers go by field name, and None takes one back. Saying again what one has already said records
    nothing. `frame` is the frame of a film that the person is looking at, where a "no" puts its fix.
    """
    person = named(by)
    frames: set[int] = set()

    def record(db: Db) -> tuple[Version, ReviewDetail]:
        detail = detail_in(db, review_id)
        version = version_in(db, project, detail.review.version_id)
        check_answerable(version, detail.review.decode)
        for name, verdict in answers.items():
            each = _field_to_answer(detail, name, verdict)
            said = (each.answer.verdict, each.answer.by) if each.answer else (None, person)
            # Someone who has carried an answer over may still look for themselves.
            if said == (verdict, person) and not (each.answer and each.answer.carried):
                continue
            place = None
            if verdict == "mismatch" and version.media.kind != "still":
                place = each.moment if each.holds == "at" else frame
            if place is not None:
                frames.add(place)
            answer_in(db, project, review_id, each.field.id or "", verdict, place, person)
        return version, detail_in(db, review_id)

    version, answered = project.write(record)
    keep_answered_frames(project, version, frames)
    return answered


def keep_answered_frames(project: Project, version: Version, frames: Collection[int]) -> None:
    # The answer matters more than a copy of its frame, so it is kept even when the original is gone.
    if frames:
        with suppress(BadInput):
            review_pictures(project, version.media, frames, Task())


def check_answerable(version: Version, audited_decode: str) -> None:
    """Raise BadInput unless the picture that the person sees is the one that was audited."""
    if not version.ordinal:
        raise BadInput(f"{version.label} is a candidate. Promote it to a version to check it by eye.")
    if audited_decode != version.media.decode:
        raise BadInput(
            f"{version.label} is now decoded differently from when it was audited. Review it again first."
        )


def _field_to_answer(detail: ReviewDetail, name: str, verdict: EyeVerdict | None) -> FieldVerdict:
    if detail.result is None:
        raise BadInput("This review has no verdicts yet. Let it finish, or run it again.")
    fields = {each.field.name: each for each in detail.result.fields}
    if name not in fields:
        raise BadInput(f"This review has no field named '{name}'. Choose from: {', '.join(fields)}.")
    if verdict and not fields[name].on_checklist:
        raise BadInput(
            f"'{name}' is already a {fields[name].verdict}, so it is not checked by eye. "
            "To change that verdict, override it in the window."
        )
    return fields[name]


def add_override(project: Project, review_id: str, override: Override) -> None:
    """Record a person's verdict on a field in place of the audit's. The ledger follows it."""
    project.write(lambda db: override_in(db, project, review_id, override))
