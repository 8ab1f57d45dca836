"""A study as a person reads it in a terminal."""

from collections.abc import Collection

from app.output import out, plain
from app.printing.ledger import table
from core.calibration import wording
from core.calibration.record import CheckName, Findings
from core.project.studies import KeptStudy


def print_checks(findings: Findings, accepted: Collection[CheckName] = ()) -> None:
    listing = table("check", "", "figures (95% interval)", "wanted")
    for check in findings.checks:
        word = (
            plain("holds", "green")
            if check.holds
            else plain("accepted", "yellow")
            if check.name in accepted
            else plain("missed", "red")
        )
        figures = "\n".join(map(wording.figure, check.figures))
        listing.add_row(
            plain(wording.check_name(check.name)), word, plain(figures), plain(check.wanted, "dim")
        )
    out.print(listing)


def print_study(kept: KeptStudy) -> None:
    out.print(plain(f"{wording.title(kept.plan)}  {kept.short_id}", "bold"))
    out.print(plain(f"{wording.about(kept.plan)}\n", "dim"))
    if kept.study:
        print_checks(kept.study.findings, [each.check for each in kept.accepted])
    out.print(plain(f"\n{kept.sentence}", "green" if kept.holds else "red"))
