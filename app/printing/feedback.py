"""Prints what feedback or a client's reply has put on each shot, and what it could not place."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from app.output import out, print_json, say, table, warn
from app.printing.conversation import NotesOnVersion
from app.printing.ledger import (
    clashes_json,
    fix_json,
    frames_cell,
    print_fixes,
    print_rechecks,
    print_warnings,
    stop_line_json,
)
from core.ledger import Feedback, Piece
from core.project import Project, Shot, Version, list_shots
from core.usecases.ledger import OwnPeople
from core.usecases.replies import ReplyOutcome


def _added_json(versions: Sequence[NotesOnVersion]) -> dict[str, list[dict[str, Any]]]:
    shown = {"id", "text", "by", "frame", "last_frame", "audience"}
    shots = {each.shot.name: each for each in versions}.items()
    return {
        "fixes": [
            fix_json(fix, each.shot) | {"shot": each.shot.name} for each in versions for fix in each.fixes
        ],
        "comments": [
            comment.model_dump(include=shown) | _where(each.shot, each.version)
            for each in versions
            for comment in each.comments
        ],
        "stop_lines": [
            stop_line_json(line, each.shot) | {"shot": name}
            for name, each in shots
            for line in each.ledger.stop_lines
        ],
        "clashes": [clash | {"shot": name} for name, each in shots for clash in clashes_json(each.ledger)],
    }


def _where(shot: Shot, version: Version) -> dict[str, str]:
    return {"shot": shot.name, "label": version.label}


def _versions(shots: Sequence[Shot]) -> dict[str, tuple[Shot, Version]]:
    return {version.id: (shot, version) for shot in shots for version in shot.versions}


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        out.print(table(headings, rows))
        out.print()


class FeedbackReport:
    def __init__(
        self, project: Project, read: Feedback, by: str, chosen: Version | None, *, internal: bool
    ) -> None:
        """`chosen` is the version that was named, which is reported on even if it gets no note."""
        shots = list_shots(project)
        self._project, self._read, self._is_routed = project, read, chosen is None
        used = {piece.version_id for piece in read.asked} | {chosen and chosen.id}
        self._versions = {key: each for key, each in _versions(shots).items() if key in used}
        self._left_out = [each for each in read.pieces if each.left_out]
        people = OwnPeople(project, shots)
        self._audience_of = partial(people.audience_of, by=by, internal=internal)
        self._audience = people.audience_notice(read.asked, by, internal=internal)
        problems = (f"{each.problem} Its note is kept with no frame." for each in read.asked if each.problem)
        self._notices = [*read.notices, *problems]
        if count := len(read.unplaced):
            self._notices.append(
                f"{count} {'note' if count == 1 else 'notes'} could not be placed on a shot."
            )

    def preview(self, as_json: bool) -> None:
        warn(*self._notices)
        if as_json:
            print_json({"notes": list(map(self._piece_json, self._read.asked)), **self._rest_json()})
            return
        for version_id, (shot, version) in self._versions.items():
            own = (each for each in self._read.asked if each.version_id == version_id)
            rows = [
                (each.ask.text, frames_cell(each.ask.frame, each.ask.last_frame), *self._change(each))
                for each in own
            ]
            _print_table(
                (self._heading(shot, version), "frame", "target", "direction", "now", "wanted"), rows
            )
        _print_table(("left out", "why"), [(each.ask.text, each.left_out) for each in self._left_out])
        self._print_rest()
        say("Nothing was added.", "dim")

    def added(self, keys: Sequence[str], as_json: bool) -> None:
        keyed = list(zip(self._read.asked, keys, strict=True))
        versions = [
            NotesOnVersion(
                self._project, *found, [key for piece, key in keyed if piece.version_id == version_id]
            )
            for version_id, found in self._versions.items()
        ]
        warn(*self._notices)
        if as_json:
            print_json({**_added_json(versions), **self._rest_json()})
            return
        for each in versions:
            heading = f"on {each.version.label}"
            if self._is_routed:
                say(each.shot.name, "bold")
            print_fixes(heading, each.fixes)
            print_rechecks(each.fixes, each.shot)
            print_warnings(each.ledger)
            rows = [(one.id, one.text, frames_cell(one.frame, one.last_frame)) for one in each.comments]
            _print_table(("", f"comments {heading}", "frame"), rows)
        self._print_rest()

    def _heading(self, shot: Shot, version: Version) -> str:
        return f"on {shot.name} {version.label}" if self._is_routed else f"on {version.label}"

    @staticmethod
    def _change(piece: Piece) -> list[str]:
        return ["(a comment)", "", "", ""] if piece.is_a_comment else list(piece.ask.change.values())

    def _piece_json(self, piece: Piece) -> dict[str, Any]:
        shown = {"text", "frame", "last_frame", "target", "direction", "now", "wanted"}
        kind = {"kind": "comment" if piece.is_a_comment else "fix", "audience": self._audience_of(piece)}
        where = _where(*self._versions[piece.version_id])
        return piece.ask.model_dump(include=shown) | {"by": piece.commenter or None} | where | kind

    def _rest_json(self) -> dict[str, Any]:
        return {
            "notices": self._notices,
            "left_out": [{"text": each.ask.text, "reason": each.left_out} for each in self._left_out],
            "not_placed": [
                {"text": each.ask.text, "at": each.moment or None, "reason": each.unplaced}
                for each in self._read.unplaced
            ],
            "audience": self._audience_of(Piece(ask=self._read.pieces[0].ask)),
        }

    def _print_rest(self) -> None:
        _print_table(
            ("not placed", "at", "why"),
            [(each.ask.text, each.moment, each.unplaced) for each in self._read.unplaced],
        )
        if self._read.unplaced:
            say(
                "To place these, put a shot's name before each, or choose their shots in the window.",
                "yellow",
            )
        if self._read.asked:
            say(self._audience, "dim")


def print_reply(project: Project, outcome: ReplyOutcome, *, dry_run: bool, as_json: bool) -> None:
    known = _versions(list_shots(project, [each.shot_id for each in outcome.versions]))
    versions = [
        NotesOnVersion(project, *known[each.version_id], [note.key for note in each.notes])
        for each in outcome.versions
        if not dry_run
    ]
    warn(*outcome.notices)
    if as_json:
        where = {"shot", "label"}
        notes = [
            note.model_dump(exclude={"key"}) | each.model_dump(include=where)
            for each in outcome.versions
            for note in each.notes
        ]
        decisions = [
            each.model_dump(include={*where, "decision"}) | {"new": each.decision_is_new}
            for each in outcome.versions
            if each.decision_words
        ]
        rest = {
            "notices": outcome.notices,
            "left_out": [],
            "not_placed": [each.model_dump() for each in outcome.unplaced],
        }
        said = {"client": outcome.client, "audience": "client", "notes": notes, "decisions": decisions}
        print_json({**said, **({} if dry_run else _added_json(versions)), **rest})
        return
    for each, version in zip_longest(outcome.versions, versions):
        say(": ".join(filter(None, (f"{each.shot} {each.label}", each.decision_words))), "bold")
        rows = [(note.words, frames_cell(note.frame, note.last_frame), note.effect) for note in each.notes]
        _print_table(("note", "frame", ""), rows)
        if version:
            print_rechecks(version.fixes, version.shot)
            print_warnings(version.ledger)
    _print_table(
        ("not placed", "shot", "why"), [(each.text, each.shot, each.reason) for each in outcome.unplaced]
    )
    say(outcome.summary)
    if dry_run:
        say("Nothing was added.", "dim")
