"""The boxes and markers that a review puts on the picture and the timeline."""

from collections.abc import Iterable

from core.judges.audit import AuditResult, FieldVerdict, FrameAudit, Lettering, Line, Thing
from core.project import ReviewDetail
from core.wording import shortened
from ui.features.verdict.fields import seen
from ui.widgets.viewer.source import Marker, Region

_CAPTION_LETTERS = 32


def audit_of(detail: ReviewDetail, frame: int | None) -> FrameAudit | None:
    return next((audit for audit in detail.frames if audit.frame == frame), None)


def findings(result: AuditResult) -> list[Marker]:
    """Return a marker for each field that does not match, on the first frame that decided it."""
    return [
        Marker(
            each.field.name,
            next(iter(each.frames), None),
            f"{each.field.name}: {seen(each)}",
            each.verdict,
        )
        for each in result.fields
        if each.verdict != "match"
    ]


def regions_of_field(detail: ReviewDetail, field: FieldVerdict) -> list[Region]:
    regions: dict[object, Region] = {}
    for sampled in field.sampled:
        audit = audit_of(detail, sampled.frame)
        for claim in sampled.deciding_claims:
            for line in filter(None, map(audit.inventory.line, claim.lines) if audit else ()):
                for box in line.boxes:
                    region = Region(box, _caption(line), claim.verdict, sampled.frame)
                    regions.setdefault((sampled.frame, box), region)
    is_still = not field.frames
    for place in field.places:
        if place.region:
            frame = None if is_still else place.first
            regions[frame, place.region] = Region(place.region, place.figure, "mismatch", frame)
    return list(regions.values())


def regions_of_lines(lines: Iterable[Line], frame: int | None) -> list[Region]:
    return [Region(box, _caption(line), "note", frame) for line in lines for box in line.boxes]


def _caption(line: Line) -> str:
    match line.fact:
        case Thing(noun=noun, traits=traits):
            return " ".join((*traits, noun))
        case Lettering(text=text):
            return shortened(f"“{text}”", _CAPTION_LETTERS)
    return shortened(line.text, _CAPTION_LETTERS)
