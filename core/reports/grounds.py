"""The end of a report, which says what its outcomes rest on. What several shots share is said once."""

from collections import defaultdict
from collections.abc import Iterator

from core.reports.blocks import Block, Cell, Section, Table
from core.reports.model import VersionReport
from core.reports.wording import day, judge_of


class SharedGrounds:
    def __init__(self) -> None:
        self._shots: list[str] = []  # Those that have an outcome.
        # The shots of which each thing is true, by its caption and then its words.
        self._said: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, shot: str, version: VersionReport) -> None:
        if version.rests_on:
            self._shots.append(shot)
        rows = [*(version.rests_on.details() if version.rests_on else ())]
        rows += [("Judged by", f"{judge_of(judge)}, {day(judge.at)}.") for judge in version.judges]
        caption = ""
        for own_caption, words in rows:
            caption = own_caption or caption
            self._said[caption][words].append(shot)

    def blocks(self, *, of_a_project: bool) -> Iterator[Block]:
        rows = tuple(
            (Cell("" if place else caption, "muted"), Cell("\n".join(words), under=which))
            for caption, said in self._said.items()
            for place, (which, words) in enumerate(self._by_shots(said).items())
        )
        if rows:
            yield Section("What all these outcomes rest on" if of_a_project else "What this rests on")
            yield Table((), (3, 13), rows)

    def _by_shots(self, said: dict[str, list[str]]) -> dict[str, list[str]]:
        """Gather the things that are true of the same shots."""
        gathered = defaultdict(list)
        for words, shots in said.items():
            gathered[self._which(shots)].append(words)
        return gathered

    def _which(self, shots: list[str]) -> str:
        """Name the shots, or the exceptions if those are fewer. What is true of all needs no names."""
        named = set(shots)
        others = [each for each in self._shots if each not in named]
        if not others:
            return ""
        return f"For {', '.join(shots)}" if len(others) >= len(shots) else f"For all but {', '.join(others)}"
