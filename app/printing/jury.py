"""Prints a jury's round for the terminal."""

from app.output import out, plain, table
from core.judges.jury import CRITERIA, RoundRecord, wording


def print_round(verdict: RoundRecord, names: list[str]) -> None:
    rows = []
    for place in verdict.ranking.order:
        score = verdict.scores[place]
        figures = [f"{each:.1f}" for each in (score.marks.total, score.marks.accuracy, score.marks.style)]
        criteria = [f"{score.criteria[name]:.0f}" for name in CRITERIA]
        rows.append((names[place], *figures, *criteria, wording.votes(verdict, place)))
    out.print(table(("attempt", "total", "accuracy", "style", *CRITERIA, "votes"), rows))
    out.print()
    for place in verdict.ranking.order:
        score = verdict.scores[place]
        if score.quoted.on_attempt:
            out.print(plain(names[place], "bold") + plain(f": “{score.quoted.on_attempt}”"))
        if score.severity:
            defects = f"  {wording.deduction(score)}: {'; '.join(score.defects)}"
            out.print(plain(defects.removesuffix(": "), "red"))
    out.print(plain(wording.outcome(verdict, names), "bold"))
    if crossed := wording.pairwise(verdict, names):
        out.print(plain(crossed))
    out.print(plain(wording.who_scored(verdict), "yellow" if verdict.provisional else "dim"))
