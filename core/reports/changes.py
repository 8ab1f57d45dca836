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
        yield from (_item(report, version, each) for each in unasked[:MOST_PICTURED])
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


def _item(report: Report, version: VersionReport, change: ChangeReport) -> Item:
    found = report.picture(version, (change.frame + change.last_frame) // 2)
    picture = boxed_picture(found[1], change.region, _BESIDE_A_CHANGE) if found else None
    return Item(words_for(change.kind), place_of(change, version), change.figure, (), picture)
