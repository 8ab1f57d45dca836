"""Running one audit review, from its evidence to its stored replies."""

from collections.abc import Sequence
from dataclasses import replace

from core.judges.audit.run import Audit
from core.media.evidence.settled import settled_frames
from core.media.info import MediaInfo
from core.media.pixels import Pixels
from core.project.records import Review
from core.project.reviews.finishing import finish_audit
from core.project.reviews.journal import ReviewJournal
from core.project.reviews.requests import start_review
from core.project.revisions import revision_in
from core.project.shots.listing import get_media
from core.project.storage.store import Project
from core.spec.model import SpecField, Timing
from core.task import Task
from core.usecases.originals.copies import film_evidence, media_info, review_pictures
from core.usecases.reviewing.model_pool import AuditPanel

# The share of a film's progress bar that goes on its evidence.
_READING = 0.15


def run_audit(project: Project, review: Review, task: Task, *, judges: AuditPanel, afresh: bool) -> None:
    """The pictures are in the project before the first call, and each reply as soon as it comes."""
    start_review(project, review.id)
    fields = project.read(lambda db: revision_in(db, review.revision_id)).spec.fields
    media = replace(get_media(project, review.version_id), decode=review.decode)
    journal = ReviewJournal(project, review.id, afresh)
    audit = Audit(judges.observer, judges.auditor, journal, journal)
    if media.kind == "still":
        (picture,) = review_pictures(project, media, [0], task)
        frames = [audit.picture(fields, Pixels.from_encoded(picture.png), picture.measurements, task)]
    else:
        evidence = film_evidence(project, media, task.part(0, _READING))
        moments = _moments(fields, media_info(project, media))
        untimed = [field for field in fields if not (field.timing and field.timing.mode == "at")]
        numbers = {*(settled_frames(evidence) if untimed else ()), *moments}
        pictures = review_pictures(project, media, numbers, task.part(_READING, _READING))
        frames = []
        for done, picture in enumerate(pictures):
            step = _of_frame(task.part(_READING, 1), done, len(pictures))
            timed = moments.get(picture.frame, [])
            measurements = picture.measurements.model_copy(update={"loudness": evidence.loudness})
            found = audit.picture([*untimed, *timed], Pixels.from_encoded(picture.png), measurements, step)
            place = {"frame": picture.frame, "seconds": picture.seconds}
            frames.append(found.model_copy(update=place | {"moment_of": tuple(f.name for f in timed)}))
    task.check()
    finish_audit(project, review.id, frames)


def _moments(fields: Sequence[SpecField], info: MediaInfo) -> dict[int, list[SpecField]]:
    """The `at` fields by frame. One whose moment is not in the film has no frame, and is unverifiable."""
    moments: dict[int, list[SpecField]] = {}
    for field in fields:
        if field.timing and (frame := _frame_for(field.timing, info)) is not None:
            moments.setdefault(frame, []).append(field)
    return moments


def _frame_for(timing: Timing, info: MediaInfo) -> int | None:
    if timing.frame is not None:
        return timing.frame if info.nearest(timing.frame) == timing.frame else None
    if timing.seconds is not None and timing.seconds <= (info.duration or 0):
        return info.frame_at(timing.seconds)
    return None


def _of_frame(task: Task, done: int, count: int) -> Task:
    part = task.part(done / count, (done + 1) / count)
    return Task(
        lambda fraction, text: part.on_progress(fraction, f"Frame {done + 1} of {count}: {text}"), task.cancel
    )
