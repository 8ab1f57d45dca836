"""Splits a client's pasted feedback into notes at its timecodes, without dropping a word."""

import re
from collections.abc import Iterator, Sequence

from core.errors import BadInput
from core.frozen import Frozen
from core.ledger.entries import Ask
from core.ledger.moments import Moment, moments_in
from core.media.info import MediaInfo
from core.spec.words import is_courtesy

LONGEST_FEEDBACK = 100_000

_BULLET = re.compile(r"(?:[-*•–—]|\d{1,3}[.)])\s+")
_QUOTED = re.compile(r"^[>\s]+")
_CLAUSE_END = re.compile(r"[.!?;,]\s+(?:(?:and|then|also|but)\b,?\s*)?|\s(?:and|then)\s|\s[|/]\s", re.I)
_SENTENCE_END = re.compile(r"[.!?;]\s+")
_LEAD_IN = re.compile(r"[\s(\[*]*(?:(?:at|around|from|on|in|tc)\s+|@\s*)?[(\[]?", re.I)
_JOINING = re.compile(r"[\s,&]*(?:and\s+)?(?:at\s+)?", re.I)
_VALUE = r"(?:[^\s,;()\[\]]|,(?=\d))+(?: [^\s,;()\[\]]+){0,2}?"
# "title size -> 85", or with the value now, "title size: 40 -> 85".
_CHANGE = re.compile(
    rf"(?:^|(?<=[.!?;,] )|(?<=[(\[])|(?<=[-–—] ))(?P<target>[^\W\d][\w'’ -]{{0,60}}?)"
    rf"(?:: ?(?P<now>{_VALUE}))? ?(?:->|→|=>|=) ?(?P<wanted>{_VALUE})(?=[.!]?(?:$|[)\]])|[.!;,] | [(\[])"
)
_QUANTITY = r"[-+−]?\d+(?:[.,]\d+)?(?: ?(?:%|°|(?:px|pt|ms|s|seconds?|frames?|dB|LUFS|K|stops?)\b))?"


class Piece(Frozen):
    """One note that was found in the feedback."""

    ask: Ask
    problem: str = ""  # why a moment that it names could not be placed

    @property
    def courtesy(self) -> bool:
        """Whether it is only a greeting or a farewell."""
        return self.ask.frame is None and is_courtesy(self.ask.text)


def split_feedback(text: str, info: MediaInfo, targets: Sequence[str] = ()) -> list[Piece]:
    """Split feedback into notes. A note can name one of the `targets` in words: "title size back to 85"."""
    if len(text) > LONGEST_FEEDBACK:
        raise BadInput(f"Feedback can be up to {LONGEST_FEEDBACK:,} characters. Paste it in parts.")
    return [
        piece
        for passage in _passages(text, info)
        for part in _parts(passage, info)
        for piece in _pieces(part, info, targets)
    ]


def _passages(text: str, info: MediaInfo) -> list[str]:
    """Join wrapped lines into passages. A blank line, a bullet or a leading timecode starts a new one."""
    passages: list[str] = []
    follows = False
    for written in text.splitlines():
        line = " ".join(_QUOTED.sub("", written.lstrip("\ufeff")).split())
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        leads = bool(_leading(line, moments_in(line, info)))
        heading = bool(passages) and not _without_moments(passages[-1], info)
        if line and not leads and (heading or (follows and not bullet)):
            passages[-1] += f" {line}"
        elif line:
            passages.append(line)
        follows = bool(line)
    return passages


def _parts(passage: str, info: MediaInfo) -> Iterator[str]:
    """Cut a passage so that each moment gets the sentence, or else the clause, that it is in."""
    start, after = 0, None
    for moment in moments_in(passage, info):
        if after is None or not _JOINING.fullmatch(passage, after, moment.start):
            ends = [*_SENTENCE_END.finditer(passage, after or 0, moment.start)]
            if after is not None and not ends:
                ends = [*_CLAUSE_END.finditer(passage, after, moment.start)]
            if ends:
                yield passage[start : ends[-1].start() + 1].rstrip(" ,;")
                start = ends[-1].end()
        after = moment.end
    yield passage[start:]


def _pieces(part: str, info: MediaInfo, targets: Sequence[str]) -> Iterator[Piece]:
    moments = moments_in(part, info)
    leading = _leading(part, moments)
    # A moment that cannot be placed stays in the words, where a person will see it.
    words = part if any(each.problem for each in leading) else _without_moments(part, info) or part
    values = _change(_without_moments(part, info), targets)
    for moment in leading or moments[:1]:
        ask = Ask(text=words, frame=moment.frame, last_frame=moment.last_frame, **values)
        yield Piece(ask=ask, problem=moment.problem)
    if not moments and words:
        yield Piece(ask=Ask(text=words, **values))


def _leading(text: str, moments: Sequence[Moment]) -> list[Moment]:
    """Return the moments that the text begins with, as in "0:03 and 0:07: too dark"."""
    leading: list[Moment] = []
    for moment in moments:
        gap, start = (_JOINING, leading[-1].end) if leading else (_LEAD_IN, 0)
        if not gap.fullmatch(text, start, moment.start):
            break
        leading.append(moment)
    return leading


def _without_moments(text: str, info: MediaInfo) -> str:
    leading = _leading(text, moments_in(text, info))
    return re.sub(r"^(?:[\s)\]*:,.|–—]|-(?!\d))+", "", text[leading[-1].end :]) if leading else text


def _change(words: str, targets: Sequence[str]) -> dict[str, str]:
    if found := _CHANGE.search(words):
        return {name: (value or "").strip() for name, value in found.groupdict().items()}
    for target in sorted(targets, key=len, reverse=True):
        name = r"[\s_-]+".join(map(re.escape, target.split()))
        asking = rf"\b{name}(?: from (?P<now>{_QUANTITY}))?(?: (?:back|up|down))* (?:to|should be) "
        if found := re.search(rf"{asking}(?P<wanted>{_QUANTITY})(?![\d:])", words, re.I):
            return {"target": target, "now": found["now"] or "", "wanted": found["wanted"]}
    return {}
