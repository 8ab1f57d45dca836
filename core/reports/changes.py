"""The part of a report that shows what changed, and each rechecked fix before and after."""

from collections.abc import Iterator, Sequence

from core.reports.blocks import Block, Cell, Figure, Item, Remark, Section, SideBySide, Table
from core.reports.model import ChangeReport, FixReport, ShotReport, VersionReport
from core.reports.pictures import boxed_picture, marked_picture
from core.reports.report import Report
from core.reports.wording import place_of
from core.wording import dotted, words_for

# In pixels.
_HALF_A_PAGE, _BESIDE_A_CHANGE = 600, 480
_MOST_ROWS = 30
MOST_PICTURED = 6  # The most unasked changes that are shown with a picture, which the project must keep.


def change_blocks(report: Report, version: VersionReport) -> Iterator[Block]:
    if version.changes_since is None:
        return
    yield Section(f"What changed since {version.changes_since}")
    others = [each for each in version.changes if each not in version.unasked_changes]
    yield from _table(others, version)
    if version.changes_doubt or not others:
        nothing = "Only what nobody asked for." if version.changes else "No change was found."
        yield Remark(version.changes_doubt or nothing)
    if unasked := version.unasked_changes:
        yield Section("Changes that nobody asked for")
        by_frame: dict[int, list[ChangeReport]] = {}
        for each in unasked[:MOST_PICTURED]:
            by_frame.setdefault((each.frame + each.last_frame) // 2, []).append(each)
        yield from (_item(report, version, frame, changes) for frame, changes in by_frame.items())
        yield from _table(unasked[MOST_PICTURED:], version)


def before_and_after(report: Report, shot: ShotReport, fix: FixReport) -> SideBySide | None:
    """Return a rechecked fix's place in both versions, if it has a place and both pictures were kept."""
    recheck, after = fix.recheck, shot.latest
    if not (recheck and after) or (recheck.frame is None and not (fix.region and fix.frame is None)):
        return None
    before = next((each for each in shot.versions if each.label == recheck.since), None)
    figures = []
    for word, version, frame in (("before", before, recheck.frame_before), ("after", after, recheck.frame)):
        if not (version and (found := report.picture(version, frame))):
            return None
        caption = dotted(f"{fix.id} {word}", version.label, f"frame {found[0]}" * (version.kind != "still"))
        is_reframed = version is after and recheck.region != fix.region
        marked = fix.model_copy(update={"region": recheck.region, "strokes": ()}) if is_reframed else fix
        figures.append(Figure(marked_picture(found[1], [marked], _HALF_A_PAGE), caption))
    return SideBySide(tuple(figures), "small" if report.heading.scope == "project" else "usual")


def _table(changes: Sequence[ChangeReport], version: VersionReport) -> Iterator[Block]:
    rows = (
        (Cell(words_for(each.kind)), Cell(place_of(each, version)), Cell(each.figure)) for each in changes
    )
    if changes:
        yield Table((), (3, 7, 6), tuple(rows)[:_MOST_ROWS])
    if len(changes) > _MOST_ROWS:
        yield Remark(f"There are {len(changes) - _MOST_ROWS:,} more, which the JSON export lists.")


def _item(report: Report, version: VersionReport, frame: int, changes: Sequence[ChangeReport]) -> Item:
    """The changes that are pictured on one frame share that picture."""
    found = report.picture(version, frame)
    boxes = [each.region for each in changes if each.region]
    picture = boxed_picture(found[1], _BESIDE_A_CHANGE, boxes) if found else None
    if len(changes) == 1:
        return Item(words_for(changes[0].kind), place_of(changes[0], version), changes[0].figure, (), picture)
    listed = tuple((words_for(each.kind), dotted(place_of(each, version), each.figure)) for each in changes)
    return Item(f"{len(changes)} changes", "", "", listed, picture)
