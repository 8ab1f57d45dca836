"""Builds the later blocks of a shot's report: scores, versions, the ledger and people's decisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.judges.audit.rules import yes_or_no
from core.ledger.rechecks.carried import carried_remark
from core.ledger.signoff import original_remark
from core.reports.blocks import Block, Cell, Remark, Section, Table
from core.reports.model import ApprovalReport, FixReport, RetakeReport, ScoreReport, ShotReport, VersionReport
from core.reports.wording import day, figures_of, overruled_remark, source_of, state_cell, title_of
from core.wording import dotted, shortened

_ROUNDS_ACROSS = 5
_GOOD_SCORE = 8


def history_blocks(shot: ShotReport, version: VersionReport) -> Iterator[Block]:
    yield from _scores(version)
    if len(shot.versions) > 1:
        yield Section("Versions")
        audited = any(each.audit for each in shot.versions)
        headings = ("Version", "State", "Open", *["Audit"] * audited, "Added")
        widths = (4, 3, 1.5, 6, 4) if audited else (8, 4, 2.5, 4)
        yield Table(headings, widths, tuple(_round(each, audited=audited) for each in shot.versions))
        yield from _ledger(shot)
    if rows := tuple(_decisions(shot)):
        yield Section("On the record")
        yield Table(("Version", "What", "Who", "Why"), (2, 6, 4, 8), rows)


def _scores(version: VersionReport) -> Iterator[Block]:
    if version.scores:
        yield Section("Scores" + ", provisional" * version.provisional)
        rows = (_score(each, version.provisional) for each in version.scores)
        yield Table(("Axis", "Score", "Evidence"), (3, 1.6, 14), tuple(rows))
        yield Remark(f"Out of 10: {_GOOD_SCORE} is good work. A score varies by about 1 from run to run.")
    if version.dials:
        dials = (
            (Cell(each.dial), state_cell(each.result), Cell(each.reference), Cell(each.evidence))
            for each in version.dials
        )
        yield Table(("Dial", "Result", "Against", "Evidence"), (2, 2.6, 4, 10), tuple(dials))


def _score(score: ScoreReport, provisional: bool) -> tuple[Cell, ...]:
    why = "overridden" if score.override else "capped by a lost dial"
    changed = f"The model gave {score.given}; {why}." if score.given not in (None, score.score) else ""
    evidence = dotted(score.evidence, None if score.frame is None else f"frame {score.frame}")
    figure = Cell(str(score.score), "" if provisional else "good" if score.score >= _GOOD_SCORE else "bad")
    return Cell(score.axis), figure, Cell(evidence, under=changed)


def _round(version: VersionReport, *, audited: bool) -> tuple[Cell, ...]:
    return (
        Cell(version.label, under=version.file),
        state_cell(version.state, "provisional" * version.provisional),
        Cell(str(len(version.open_fixes))),
        *[Cell(figures_of(version.audit) if version.audit else "–")] * audited,
        Cell(day(version.added), under=version.maker),
    )


def _ledger(shot: ShotReport) -> Iterator[Block]:
    """Yield the ledger. A page fits only a few rounds across, so a long history takes several tables."""
    fixes = [fix for fix in shot.fixes if fix.id.startswith("F")]
    if fixes:
        yield Section("Ledger")
    marks: dict[str, dict[int, str]] = defaultdict(dict)  # By label, then by the fix's place in `fixes`.
    for place, fix in enumerate(fixes):
        for step in (step for step in fix.history if not step.proposed):
            marks[step.label][place] = step.mark
    for start in range(0, len(shot.versions), _ROUNDS_ACROSS):
        rounds = shot.versions[start : start + _ROUNDS_ACROSS]
        columns = [marks[each.label] for each in rounds]
        rows = tuple(
            _fix_row(fixes[place], [column.get(place) for column in columns])
            for place in sorted(set[int]().union(*columns))
        )
        if rows:
            headings = ("Fix", "Wanted", *(each.label for each in rounds), "Now")
            yield Table(headings, (4.4, 3, *[2.4] * (len(rounds) + 1)), rows)


def _fix_row(fix: FixReport, marks: Sequence[str | None]) -> tuple[Cell, ...]:
    return (
        Cell(title_of(fix), under=source_of(fix)),
        Cell(shortened(fix.wanted, 60)),
        *(state_cell(mark) if mark else Cell("") for mark in marks),
        state_cell(fix.state),
    )


def _decisions(shot: ShotReport) -> Iterator[tuple[Cell, ...]]:
    def row(label: str, what: Cell, by: str, date: str, why: str) -> tuple[Cell, ...]:
        return Cell(label), what, Cell(by, under=date), Cell(why)

    for version in shot.versions:
        for each in version.rulings:
            yield row(version.label, _ruling(each, version), each.by, day(each.at), each.reason)
        fields = version.audit.fields if version.audit else ()
        for field in fields:
            if word := field.override:
                instead = f"in place of {word.judged}; the {word.wrong} was wrong"
                what = Cell(f"{field.name}: {field.verdict}", under=instead)
                yield row(version.label, what, word.by, day(word.at), word.reason)
        answers = [(field.name, field.by_eye) for field in fields if field.by_eye]
        for by, remark in dict.fromkeys((it.by, carried_remark(it.carried)) for _, it in answers):
            own = [(name, it) for name, it in answers if (it.by, carried_remark(it.carried)) == (by, remark)]
            listed = ", ".join(f"{name}: {yes_or_no(answer.verdict)}" for name, answer in own)
            yield row(version.label, Cell("checked by eye", under=remark), by, day(own[-1][1].at), listed)
        for score in version.scores or ():
            if said := score.override:
                what = Cell(f"{score.axis}: {score.score}", under=f"in place of {score.given or 'no score'}")
                yield row(version.label, what, said.by, day(said.at), said.reason)
    for lift in shot.lifted:
        yield row("", Cell(f"stop line on {lift.target} lifted"), lift.by, day(lift.at), lift.reason)


def _ruling(ruling: ApprovalReport | RetakeReport, version: VersionReport) -> Cell:
    client = f": {ruling.client}" if ruling.client else ""
    if isinstance(ruling, RetakeReport):
        overruled = overruled_remark(version)
        return Cell(f"sent back{client}", "" if overruled else "bad", overruled)
    holds = ruling.kind == "signed off" and not ruling.outdated
    standing = " ".join(ruling.outdated) or "This is not a pass." * (not holds)
    remarks = standing, carried_remark(ruling.carried), original_remark(ruling.original)
    return Cell(f"{ruling.kind}{client}", "good" if holds else "", " ".join(filter(None, remarks)))
