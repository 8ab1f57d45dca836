"""The audit as a judge: which frames of a version it looks at, and against which fields."""

from collections.abc import Iterator, Sequence

from core.judges.audit.delivery.decide import Delivery, delivery_basis
from core.judges.audit.findings import FrameAudit
from core.judges.audit.fixes import AuditRecord, audit_findings
from core.judges.audit.panel import AuditPanel, audit_panel
from core.judges.audit.run import Audit
from core.judges.interface import Judge, JudgeWording, LedgerRound, register_judge
from core.judges.panel import ModelAccess
from core.judges.review_input import ReviewInput
from core.ledger.entries import JudgeFindings
from core.media.evidence.settled import settled_frames
from core.media.info import MediaInfo
from core.media.masks import painted_over
from core.media.pixels import Pixels
from core.models.remote.roles import AuditModels, choose_models
from core.spec.model import SpecField, Timing
from core.task import Task

# The share of the progress bar that reading a film takes.
_READING = 0.15


@register_judge
class AuditJudge(Judge[AuditPanel, AuditRecord]):
    name = "audit"
    order = 20
    fix_kind = "field"
    takes_stills = True
    needs_spec = True
    wording = JudgeWording(
        title="Audit",
        checks="each field of the spec",
        fix_label="Audit",
        asker="the spec",
        rejection="Off the brief",
    )

    def panel(self, models: ModelAccess, choice: AuditModels | None = None) -> AuditPanel:
        return audit_panel(models, choice or choose_models(models.settings.remote))

    def basis(self, given: ReviewInput, panel: AuditPanel) -> list[str]:
        masks = (f"painted {mask.model_dump_json()}" for mask in given.masks)
        return [*delivery_basis(given, panel.file_name or given.media.file_name), *masks]

    def run(self, given: ReviewInput, panel: AuditPanel, task: Task) -> AuditRecord:
        memory, fields = given.shot.memory(), given.spec.fields
        audit = Audit(panel.observer, panel.auditor, memory, memory)
        delivery = Delivery(given, panel.file_name or given.media.file_name, task.part(0, _READING))
        if given.media.is_still:
            (picture,) = given.media.pictures([0], task)
            pixels = Pixels.from_encoded(picture.png)
            masked = painted_over(pixels, 0, (mask for mask in given.masks if mask.frames is None))
            frames = [audit.picture(fields, pixels, picture.measurements, task, delivery, masked)]
        else:
            frames = list(_audit_film(audit, given, delivery, task))
            claims = (claim for frame in frames[:1] for each in frame.in_code for claim in each.claims)
            given.media.keep_frames(
                (claim.places[0].first for claim in claims if claim.places), task.part(1, 1)
            )
        return AuditRecord(spec=given.spec, frames=tuple(frames))

    def findings(self, result: AuditRecord, round: LedgerRound) -> JudgeFindings:
        return audit_findings(result, round)


def _audit_film(audit: Audit, given: ReviewInput, delivery: Delivery, task: Task) -> Iterator[FrameAudit]:
    """Audit one frame at rest from each shot of the film, and each frame that a timed field names."""
    film, fields = given.media, given.spec.fields

    def is_slate(frame: int) -> bool:
        return any(mask.hides(frame) for mask in given.masks)

    rests = [delivery.settle(field).rest for field in fields]
    # If the file's own facts settle every field, the film need not be read, and its poster frame will do.
    evidence = film.evidence(task.part(0, _READING)) if any(rests) else None
    moments = {frame: timed for frame, timed in _moments(fields, film.info).items() if not is_slate(frame)}
    sampled = list(settled_frames(evidence)) if evidence else []
    # The middle of the work stands for a film that was not read, or whose frames at rest are all slates.
    if not (sampled := [frame for frame in sampled if not is_slate(frame)]):
        work = [frame for frame in film.info.numbers if not is_slate(frame)] or film.info.numbers
        sampled = [work[len(work) // 2]]
    untimed = [field for field in fields if not (field.timing and field.timing.mode == "at")]
    numbers = {*(sampled if untimed else ()), *moments}
    pictures = film.pictures(numbers, task.part(_READING, _READING))
    for done, picture in enumerate(pictures):
        step = _frame_task(task.part(_READING, 1), done, len(pictures))
        timed = moments.get(picture.frame, [])
        measurements = picture.measurements.model_copy(update={"loudness": evidence and evidence.loudness})
        pixels = Pixels.from_encoded(picture.png)
        masked = painted_over(pixels, picture.frame, given.masks)
        found = audit.picture([*untimed, *timed], pixels, measurements, step, delivery, masked)
        place = {"frame": picture.frame, "seconds": picture.seconds}
        yield found.model_copy(update=place | {"moment_of": tuple(field.name for field in timed)})


def _moments(fields: Sequence[SpecField], info: MediaInfo) -> dict[int, list[SpecField]]:
    """Group the fields that name a moment by its frame. A moment outside the film is left unverifiable."""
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


def _frame_task(task: Task, done: int, count: int) -> Task:
    part = task.part(done / count, (done + 1) / count)
    return Task(
        lambda fraction, text: part.on_progress(fraction, f"Frame {done + 1} of {count}: {text}"), task.cancel
    )
