"""Prints a study for the terminal."""

from collections.abc import Collection

from app.output import out, plain, table
from core.calibration import CheckName, Findings, wording
from core.project import KeptStudy


def print_checks(findings: Findings, accepted: Collection[CheckName] = ()) -> None:
    rows = []
    for check in findings.checks:
        missed = plain("accepted", "yellow") if check.name in accepted else plain("missed", "red")
        word = plain("holds", "green") if check.holds else missed
        figures = "\n".join(map(wording.figure, check.figures))
        rows.append((wording.check_name(check.name), word, figures, plain(check.wanted, "dim")))
    out.print(table(("check", "", "figures (95% interval)", "wanted"), rows))


def print_study(kept: KeptStudy) -> None:
    out.print(plain(f"{wording.title(kept.plan)}  {kept.short_id}", "bold"))
    out.print(plain(f"{wording.about(kept.plan)}\n", "dim"))
    if kept.study:
        print_checks(kept.study.findings, [each.check for each in kept.accepted])
    out.print(plain(f"\n{kept.sentence}", "green" if kept.holds else "red"))
