"""Finds the names of a project's shots in text, however they are spelt, and what only looks like one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.media.names.words import code_key, codes_in, meaning_of, words_in
from core.version_name import VersionName

_Spelling = tuple[str, ...]  # A name's letters and numbers, so that SH_020 and "Shot 20" are both (sh, 20).

_PIECE = re.compile(r"[^\W\d_]+|\d+")
# What may stand between the pieces of one name, as in "sh_020", "Shot #20" or "Shot no. 20".
_GAP = re.compile(r"[ _./-]?|\s| ?#| no\. ?| - ", re.I)
_MOST_PIECES, _MOST_WORDS = 14, 8  # Of one name.
_BARE_NUMBER = re.compile(r"(\d{1,6})[a-eA-E]?(?![^\W_])")
_VERSION = r"v(?:er(?:sion:?)?)?[ ._]?(?P<whole>\d{1,9})(?:\.(?P<part>\d{1,2})(?!\d))?"
# One more part of a file's name: "_comp", "_v003" or ".mov".
_GLUED = re.compile(
    rf"(?:[_.-]?{_VERSION}[a-z]?(?![^\W_])|_[^\W_]+|\.(?:mov|mp4|mxf|mkv|webm|exr|png|jpe?g|tiff?|dpx)\b)",
    re.I,
)
# "sh020 comp v3", "sh020 (v3)" or "sh020: v3 - …". After a colon or a line break, it must be set apart.
_VERSION_AFTER = re.compile(
    rf"(?: (?P<task>[a-z]+))?(?:,? | [-–—] | ?(?P<open>[(\[])|(?P<apart>: |:?\n)){_VERSION}\b(?(open)[)\]]?)"
    r"(?(apart)(?=:| [-–—] |$))",
    re.I,
)
# "sh020: in v2 there is a pop", but not "in v2 the sky was better", which is a note on the newest.
_VERSION_SPOKEN_OF = re.compile(
    rf"(?::| [-–—]|,)? (?:in|on) {_VERSION}\b(?![^.!?]{{0,500}}\b(?:was|were|had|did|better|\w+ed)\b)", re.I
)
ONLY_A_VERSION = re.compile(rf"{_VERSION}:?", re.I)
_VERSION_BEFORE = re.compile(rf"\b{_VERSION} of (?:the )?$", re.I)
# A version that "was warmer" is one to go back to, and the note is on the newest.
_WAS_BETTER = re.compile(
    r" (?:was|looked|felt|had) (?:much |a bit |a )?(?:more|less|(?!never|rather)\w+er)\b", re.I
)
_PREFIX = re.compile(r"(?:[^\W_]+_)+$")  # The "abc_sq010_" of "abc_sq010_sh020".
_SUFFIX = re.compile(r"(?:_[^\W_]+){0,8}")
_ONE_MORE_WORD = re.compile(r"_([^\W\d_]+)(?![^\W_])")
# A number with one of these after it is an amount or a time: "20 px", "20%", "20:15" or "20x30".
_UNIT = re.compile(
    r"[:.,;]\d|[%°]| ?(?:%|x ?\d)"
    r"| ?(?:px|pixels?|percent|degrees?|fps|[cm]m|db|k|s|secs?|seconds?|mins?|minutes?|frames|times|takes"
    r"|stops?|[ap]m)\b(?! \d)"
    r"| (?:frame|f)\b(?![ .:#]*\d)",  # In "20 frame 5", the unit is the next number's.
    re.I,
)
# After these, "shot" is a plain word, as in "hold the shot 20" or "we shot 30".
_NOT_A_NUMBERED_SHOT = re.compile(r"\b(?:the|this|that|each|a|we|they|was|were|whole|last|first) $", re.I)
_BEFORE_A_FIGURE = re.compile(
    r"(?:\b(?:frames?|fr?|v|version|take|at|around|by|room|ext)\.? ?|[\d:.,#@+=/-]|\d (?:to|-) )$", re.I
)
_CALLED_A_SHOT_BEFORE = re.compile(r"\b(?:shot|clip) [\"“'‘]?$", re.I)
_CALLED_A_SHOT_AFTER = re.compile(r"[\"”'’]? (?:shot|clip)\b", re.I)
_NO_SHOTS_PREFIX = {"f", "fr", "frame", "v", "x", "h", "take"}


@dataclass(frozen=True)
class ShotAddress:
    """Where a note is to go. With no shot, `problem` says why it cannot go anywhere."""

    shot: str = ""
    version: VersionName | None = None  # None is the newest.
    problem: str = ""
    candidates: tuple[str, ...] = ()  # The shots that its name fits, if there are several.


Addresses = tuple[ShotAddress, ...]


@dataclass(frozen=True)
class NameGroup:
    """One name, or several that are listed together."""

    start: int
    end: int
    addresses: Addresses
    doubtful: bool = False  # It is only a word or a number, which a line about another shot may open with.


@dataclass(frozen=True)
class Mention:
    """Something in a text that could be a shot's name."""

    start: int
    end: int
    written: str
    shots: tuple[str, ...]  # Every shot that it fits.
    # A "word" or a "number" is a name only where it stands like one. A "code" always is.
    form: Literal["code", "word", "number"] = "code"
    version: VersionName | None = None
    number: int | None = None

    @property
    def address(self) -> ShotAddress:
        if len(self.shots) == 1:
            return ShotAddress(self.shots[0], self.version)
        if not self.shots:
            return ShotAddress(problem=f"no shot is called {self.written}")
        *others, last = self.shots if len(self.shots) < 5 else (*self.shots[:3], "another")
        return ShotAddress(
            problem=f"{self.written} could be {', '.join(others)} or {last}", candidates=self.shots
        )


class ShotNames:
    """A project's shots, by every way in which people shorten their names."""

    def __init__(self, shots: Sequence[str]) -> None:
        self.shots = tuple(shots)
        self._whole: dict[_Spelling, list[str]] = defaultdict(list)
        self._shortened: dict[_Spelling, list[str]] = defaultdict(list)
        self._digits: dict[str, str] = {}  # Each shot's own number, as it is written in its name.
        self._series: dict[str, tuple[_Spelling, _Spelling]] = {}  # What stands before and after that number.
        self._shapes: set[_Spelling] = set()  # How names are built, with "#" for each number.
        for shot in shots:
            self._add(shot)
        # In a project of one film, "shot 3" is one of that film's cuts.
        self.are_numbered = bool(self._digits) and len(shots) > 1
        if self.are_numbered:
            self._shapes |= {("sh", "#"), ("s", "#")}
        known = [*self._whole, *self._shortened, *self._shapes]
        self._first_pieces = {each[0] for each in known}
        # As it is written, a name may also have a letter after its number, and "no." before each of two.
        self._most_pieces = min(_MOST_PIECES, max(map(len, known), default=0) + 3)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Yield whatever could name a shot, in order."""
        pieces, end = list(_PIECE.finditer(text)), 0
        for place, piece in enumerate(pieces):
            if piece.start() < end or text[piece.start() - 1 : piece.start()].isalnum():
                continue
            found = self._named(text, pieces[place : place + self._most_pieces]) or self._numbered(
                text, piece
            )
            if found:
                found = self._with_version(text, found, end)
                end = found.end
                yield found

    def in_label(self, label: str) -> list[Mention]:
        """Return the shots in a table's cell or a clip's name, where even a word or a number is a name."""
        found = list(self.mentions(label))
        if codes := [each for each in found if each.form == "code"]:
            return codes
        letters = [each.start() for each in re.finditer(r"[^\W\d]", label)]
        return [
            each for each in found if not letters or (each.start <= letters[0] and letters[-1] < each.end)
        ]

    def opens(self, line: str) -> bool:
        """Return whether a line begins with what can only be a shot's name."""
        first = next(self.mentions(line[:200]), None)
        return bool(first and first.form == "code" and not re.search(r"[^\W\d]", line[: first.start]))

    def is_written_as_named(self, mention: Mention) -> bool:
        """Return whether a bare number has as many digits as shots' own numbers do."""
        digits = [self._digits.get(each, "") for each in mention.shots] or self._digits.values()
        return len(mention.written) > 2 and any(len(each) == len(mention.written) for each in digits)

    def between(self, first: Mention, last: Mention) -> list[str]:
        """Return the shots of a range: those that are named like one of its ends, and numbered within it."""
        if first.number is None or last.number is None or len(first.shots) > 1 or len(last.shots) > 1:
            return []
        series = {self._series.get(each) for each in (*first.shots, *last.shots)}
        return [
            shot
            for shot, digits in self._digits.items()
            if len(series) == 1
            and self._series[shot] in series
            and first.number <= int(digits) <= last.number
        ]

    def _add(self, shot: str) -> None:
        """Learn a shot's name. Its own number is the one that follows "sh", or else its last."""
        words = words_in(shot)[:_MOST_WORDS]
        self._whole[_spelling(shot)].append(shot)
        numbered = [
            place
            for place, word in enumerate(words)
            if re.fullmatch(r"[^\W\d]*\d{1,9}[a-z]?|.*sh\d{1,9}", word, re.I)
            and (word.isdigit() or meaning_of(word) in ("unknown", "initials"))
        ]
        if not numbered:
            bare = _spelling(" ".join(word for word in words if meaning_of(word) != "task"))
            self._shortened[bare].append(shot)
            return
        marked = (
            each
            for each in numbered
            if "sh" in _spelling(" ".join(words[max(0, each - words[each].isdigit()) : each + 1]))
        )
        code = next(marked, numbered[-1])
        *_, digits, letter = re.split(r"(\d+)", words[code])
        self._digits[shot] = digits
        self._series[shot] = (
            _spelling(" ".join([*words[:code], words[code][: -len(digits + letter)]])),
            _spelling(" ".join(words[code + 1 :])),
        )
        spellings = set()
        for end in range(code + 1, len(words) + 1):
            spellings |= {_spelling(" ".join(words[start:end])) for start in range(code + 1)}
            spellings.add(_spelling(" ".join(["sh", digits + letter, *words[code + 1 : end]])))
        spellings |= {("s", *each[1:]) for each in spellings if each[0] == "sh"}
        for task in (word for word in words[code + 1 :] if meaning_of(word) == "task"):
            spellings.add(_spelling(f"sh {digits}{letter} {task}"))
        for spelling in spellings:
            self._shortened[spelling].append(shot)
        for start in range(code + 1):
            shape = _shape(_spelling(" ".join([*words[start:code], words[code].removesuffix(letter)])))
            if shape[0] not in ("#", *_NO_SHOTS_PREFIX):
                self._shapes.add(shape)

    def _named(self, text: str, pieces: list[re.Match[str]]) -> Mention | None:
        """Return the longest name that starts with the first of these pieces."""
        start = pieces[0].start()
        if _spelling(pieces[0][0])[0] not in self._first_pieces:
            return None
        ends = []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            glued = _GLUED.match(text, piece.end())
            if glued or not text[piece.end() : piece.end() + 1].isalnum():
                ends.append(piece.end())
            if not (following and _GAP.fullmatch(text, piece.end(), following.start())):
                break
        for end in reversed(ends):
            written = text[start:end]
            spelling = _spelling(written)
            if all(map(str.isdecimal, spelling)) and not re.fullmatch(r"\d+(?:_\d+)+|\d+(?:-0\d+)+", written):
                continue  # Numbers alone are a name only as "104_0020" is.
            if spelling[0] == "s" and spelling not in self._whole and not re.match(r"[sS]_?\d\d", written):
                continue  # As in "it's 20 frames late".
            shots = self._whole.get(spelling) or self._shortened.get(spelling, [])
            shots = [each for each in shots if each.casefold() == written.casefold()] or shots
            if not (shots or self._is_shaped_like_a_name(written)) or _counts_something(text, start, end):
                continue
            numbers = [int(each) for each in spelling if each.isdecimal()]
            if spelling not in self._whole:
                shots = [each for each in shots if not _is_another(each, text, start, end)]
            if not numbers:
                return _word(text, Mention(start, end, written, tuple(shots), "word"))
            own = self._digits.get(shots[0]) if shots else None
            return Mention(start, end, written, tuple(shots), number=int(own) if own else numbers[-1])
        return None

    def _is_shaped_like_a_name(self, written: str) -> bool:
        """Return whether it is what a shot would be called, though the project has no such shot."""
        if not self.are_numbered and written.casefold().startswith("shot"):
            return False
        shape = _shape(_spelling(re.sub(r"(?<=\d)[a-zA-Z]$", "", written)))
        return shape in self._shapes and (
            shape == ("sh", "#") or bool(re.fullmatch(r"\S*\d\d[a-zA-Z]?", written))
        )

    def _numbered(self, text: str, piece: re.Match[str]) -> Mention | None:
        """Return a bare number, with the shots that have it."""
        found = _BARE_NUMBER.match(text, piece.start())
        if not (found and self._digits) or _UNIT.match(text, found.end()):
            return None
        shots = self._shortened.get(_spelling(f"sh {found[0]}"), [])
        shots = [each for each in shots if self._digits.get(each) == found[1]] or shots
        return Mention(found.start(), found.end(), found[0], tuple(shots), "number", number=int(found[1]))

    def _with_version(self, text: str, found: Mention, earliest: int) -> Mention:
        """Take in the rest of a file's name, and a version that is named with the shot."""
        start, end, mark = found.start, found.end, None
        while glued := _GLUED.match(text, end):
            end, mark = glued.end(), mark or (glued if glued["whole"] else None)
        is_a_file = end > found.end
        after = None if mark else _VERSION_AFTER.match(text, end)
        if after and (not after["task"] or meaning_of(after["task"]) == "task"):
            end, mark = after.end(), after
        if found.form == "code" and (prefix := _PREFIX.search(text, max(earliest, start - 60), start)):
            start = prefix.start()
        mark = mark or _VERSION_SPOKEN_OF.match(text, end)
        mark = mark or _VERSION_BEFORE.search(text, max(earliest, start - 30), start)
        mark = None if _WAS_BETTER.match(text, end) else mark
        version = VersionName(int(mark["whole"]), int(mark["part"] or 0)) if mark else None
        form = "code" if found.shots and (mark or is_a_file) else found.form
        written = text[start:end] if is_a_file or start < found.start else found.written
        return replace(found, start=start, end=end, written=written, version=version, form=form)


def follows_a_unit(text: str, start: int) -> bool:
    """Return whether the number at `start` is a frame, a take or part of a longer figure."""
    return bool(_BEFORE_A_FIGURE.search(text, max(0, start - 12), start))


def _spelling(name: str) -> _Spelling:
    pieces = _PIECE.findall(re.sub(r"\bno\.", "", name.casefold()))
    return tuple(
        (each.lstrip("0") or "0")[:18] if each.isdecimal() else "sh" if each in ("shot", "shots") else each
        for each in pieces
    ) or ("",)


def _shape(spelling: _Spelling) -> _Spelling:
    return tuple("#" if each.isdecimal() else each for each in spelling)


def _counts_something(text: str, start: int, end: int) -> bool:
    """Return whether the number is an amount, as in "hold the shot 20 frames" or "we shot 30"."""
    if not re.search(r"\s[1-9]\d*$", text[start:end]):
        return False
    is_described = _NOT_A_NUMBERED_SHOT.search(text, max(0, start - 8), start)
    return bool(_UNIT.match(text, end) or (is_described and text[start:end].startswith("shot")))


def _is_another(shot: str, text: str, start: int, end: int) -> bool:
    """Return whether the words around a shortened name give a task or a sequence that is not the shot's."""
    own = {word.casefold() for word in words_in(shot)}
    glued = _SUFFIX.match(text, end)
    tasks, own_tasks = _tasks(glued[0] if glued else ""), _tasks(shot)
    if tasks and own_tasks and not tasks & own_tasks:
        return True
    before = re.search(r"(?:[^\W_]+[_ /]){1,2}$", text[max(0, start - 30) : start])
    named, kept = codes_in(before[0] if before else ""), codes_in(shot)
    if any(code_key(named[kind]) != code_key(kept[kind]) for kind in named.keys() & kept.keys()):
        return True
    prefix = _PREFIX.search(text, max(0, start - 60), start)
    has_prefix = _spelling(shot)[0] != _spelling(text[start:end])[0]
    return bool(prefix and has_prefix and not own & set(words_in(prefix[0].casefold())[-1:]))


def _tasks(name: str) -> set[str]:
    """Return how a name's tasks begin, so that "anim" and "Animation" are one."""
    return {word.casefold()[:4] for word in words_in(name) if meaning_of(word) == "task"}


def _word(text: str, found: Mention) -> Mention:
    """A name that is an ordinary word is certain only if it is called a shot, or is spelt like a file."""
    longer = _ONE_MORE_WORD.match(text, found.end)
    if longer and meaning_of(longer[1]) == "unknown":
        return replace(found, shots=())  # The file kitchen_table is not the shot "kitchen".
    if after := _CALLED_A_SHOT_AFTER.match(text, found.end):
        return replace(found, end=after.end(), form="code")
    before = _CALLED_A_SHOT_BEFORE.search(text, max(0, found.start - 8), found.start)
    if before and not _NOT_A_NUMBERED_SHOT.search(text, max(0, before.start() - 8), before.start()):
        return replace(found, start=before.start(), form="code")
    return replace(found, form="code") if "_" in found.written else found
