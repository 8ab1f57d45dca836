"""Splits a message into comments at its moments, without dropping a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, zip_longest

from core.ledger.acts import LONGEST_NOTE
from core.ledger.feedback.model import MOST_NOTES_AT_ONCE, Comment, Placement, check_count
from core.ledger.feedback.moments import SPELT, Moment, moments_in
from core.ledger.feedback.placing import Placer
from core.ledger.feedback.pleasantries import introduces_copy, is_praise, why_needless
from core.ledger.language.requests import requests_in

_BULLET = re.compile(r"(?:[-*•–—]|\d{1,3}[.)])\s+")
_CLAUSE_END = re.compile(r"[.!?;,]\s+(?:(?:and|then|also|but)\b,?\s*)?|\s(?:and|then)\s|\s[|/]\s", re.I)
_SENTENCE_END = re.compile(r"[.!?;]\s+")
_LEAD_IN = re.compile(
    r"[\s(\[*]{0,9}(?:(?:at(?: the)?|around|from|between|on|in|tc:?)\s+|@\s*)?[(\[~]?", re.I
)
_JOINING = re.compile(r"[\s,&]{0,9}(?:and\s+)?(?:at\s+)?", re.I)
_PUNCTUATION = re.compile(r"(?:[\s)\]*:;,.|–—]|-(?!\d))*")
# A line that ends in one of these words was wrapped in the middle of its sentence.
_UNFINISHED = re.compile(r"\b(?:for|by|at|around|about|from|to|of|than|the|last|first|extra|another)$")
_LACKS_AN_END = re.compile(r"\b(?:an?|and|or|but|that|if|is|are|be|make|in|on|with|can|could|we|you|like)$")
_SHORTEST_WRAPPED, _LONGEST_WRAPPED = 60, 82
# A line that opens with one of these says more about the line above it.
_GOES_ON = re.compile(
    r"(?:it|its|they|that(?!['’]s (?:it|all))|this|these|those|which|and|or|but|so|because|say|maybe"
    r"|perhaps|try|like|about|around|really|even|(?:just )?a (?:bit|touch|little)|go|e\.g|i mean)\b"
    r"|[^.!?]{0,25}\b(?:make|move|take|bring|turn|have|try|put|do|fix|push) (?:it|them|that)\b"
    r"|\d(?!\d* repl)|\(",
    re.I,
)
_ADDS = re.compile(r"(?:oh,? )?(?:and|also|plus)\b", re.I)
_SAME_MOMENT = re.compile(r"\b(?:here|there|same|(?:this|that) (?:shot|frame|point|moment))\b", re.I)
_HEADING = re.compile(r"[*_# ]*([^\W\d_][\w'’&/-]*(?: [\w'’&/-]+){0,2}?)[*_: ]*")
LATER = re.compile(
    rf"(?:(?:and|then|about|around),? )*(?P<count>\d{{1,3}}(?:\.\d)?|a|{'|'.join(SPELT)}) ?"
    r"(?P<unit>seconds?|secs?|s|frames?) (?:later|after that)"
    # In "2 seconds later would be better", it is what is wanted.
    r"(?=[,:]? (?:[-–—] )?(?!(?:would|is|please|pls|for|than|on|might|maybe|could|should|will|works?"
    r"|feels?|if|instead|or|and|so|at|in|to|then|perhaps|i|thanks)\b)\w+ \w)",
    re.I,
)
_WANTED_AT = re.compile(
    r"(?=.*\b(?:should|needs?|try|make|move|bring|put|push|pull|have|want|prefer|like|say|about|not|be|go|do)\b)"
    r"(?:(?:it|that|this|them|they|i|we|you|i['’]d|we['’]d|let['’]s|can|could|would|should|needs?|please|so|but"
    r"|maybe|try|make|move|bring|put|push|pull|have|want|prefer|like|say|how|what|about|not|be|go|do|come|start"
    r"|appear|land|happen|in|on|up|out|back|forward|earlier|later|to|at|for|around|instead|rather),? )+",
    re.I,
)
_AFTER_THE_TIME_WANTED = re.compile(r"(?:,? (?:instead|please|again|then|maybe))*(?:[.!?]|$)", re.I)
_ABOUT_THE_TIME = re.compile(
    r" (?:(?:is|was|feels|felt|seems) (?:\w+ ){0,3}(?:early|late|soon|better|right)"
    r"|would|works|instead|please\W*$)",
    re.I,
)


@dataclass(frozen=True)
class _Passage:
    text: str
    has_moment: bool
    is_bullet: bool


def split_message(message: Comment, placer: Placer) -> Iterator[Comment]:
    previous = Placement()
    for passage, heading in _under_headings([*_passages(message.text, placer)]):
        if not passage.has_moment and len(passage.text) > LONGEST_NOTE:
            # It is too long to be a note, so searching it again would only delay the refusal.
            yield replace(message, text=passage.text)
            continue
        for part in chain.from_iterable(map(_at_each_later, _parts(passage.text, placer))):
            for words, placement in _placed_words(part, placer):
                previous = placement if placement != Placement() else _later(words, previous, placer)
                yield replace(message, text=f"{heading}: {words}" if heading else words, placement=previous)


def unquoted(line: str) -> str:
    """Return a line with single spaces, and without the marks that quote an earlier mail."""
    return " ".join(line.split()).lstrip("> ")


def opens_with_a_moment(line: str, placer: Placer) -> bool:
    line = _unbulleted(line)
    return bool(_leading(line, list(islice(moments_in(line, placer), 1))))


def _unbulleted(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _passages(text: str, placer: Placer) -> Iterator[_Passage]:
    """Join wrapped lines into passages. A blank line, a bullet or a leading moment starts a new one."""
    lines: list[str] = []
    follows = awaits_words = has_moment = is_bullet = False
    for written in map(unquoted, text.splitlines()):
        if line := _unbulleted(written):
            moments = list(islice(moments_in(line, placer), MOST_NOTES_AT_ONCE + 1))
            leading = _leading(line, moments)
            wrapped = follows and line == written
            unfinished = wrapped and _UNFINISHED.search(lines[-1][-12:])
            # Lines that each name a moment are a list, unless the first is long enough to have wrapped.
            listed = moments and has_moment and (line[0].isupper() or len(lines[-1]) < _SHORTEST_WRAPPED)
            goes_on = wrapped and not listed and not _stands_alone(line, lines[-1], has_moment or is_bullet)
            is_copy = bool(lines) and line == written and introduces_copy(lines[-1])
            if lines and not unfinished and (leading or not (awaits_words or goes_on or is_copy)):
                yield _Passage(" ".join(lines), has_moment, is_bullet)
                lines, has_moment = [], False
            is_bullet = is_bullet if lines else line != written
            has_moment = has_moment or bool(moments)
            awaits_words = not lines and not _after(leading, line)
            lines.append(line)
        follows = bool(line)
    if lines:
        yield _Passage(" ".join(lines), has_moment, is_bullet)


def _stands_alone(line: str, above: str, is_under_an_item: bool) -> bool:
    """Return whether a line begins another note, where nothing but a line break comes before it."""
    is_ended = above.endswith((".", "!", "?"))
    if LATER.match(line) or (is_ended and _turns_to_another_thing(line, above)):
        return True
    if _SHORTEST_WRAPPED <= len(above) <= _LONGEST_WRAPPED or _GOES_ON.match(line):
        return False
    if why_needless(above) or (why_needless(line) and not is_praise(line)):
        return True
    if (
        is_under_an_item
        or above.endswith((",", ":", ";", "-"))
        or min(len(above.split()), len(line.split())) < 2
    ):
        return False
    if is_ended:
        return len(line.split()) > 2
    return any(each.target for each in requests_in(line)) and not _LACKS_AN_END.search(above)


def _turns_to_another_thing(line: str, above: str) -> bool:
    """Return whether a line such as "And the music could be louder" names a thing of its own."""
    if not _ADDS.match(line) or _SAME_MOMENT.search(line):
        return False
    things = {each.target.partition(" ")[0] for each in requests_in(line)} - {"", "overall"}
    return bool(things) and not any(thing in above.casefold() for thing in things)


def _under_headings(passages: list[_Passage]) -> Iterator[tuple[_Passage, str]]:
    """Give each bullet its list's heading, such as "Logo", which may be all that names its subject."""
    heading = ""
    for passage, following in zip_longest(passages, passages[1:]):
        if passage.is_bullet:
            yield passage, heading
            continue
        heads = (
            following and following.is_bullet and not passage.has_moment and _HEADING.fullmatch(passage.text)
        )
        heading = heads[1] if heads and not (why_needless(passage.text) or requests_in(passage.text)) else ""
        if not heading:
            yield passage, ""


def _at_each_later(part: str) -> list[str]:
    """Cut before each sentence that moves on in the film, as "Two seconds later the sky flickers" does."""
    cuts = [end.end() for end in _SENTENCE_END.finditer(part) if LATER.match(part, end.end())]
    return [part[start:end].strip() for start, end in pairwise([0, *cuts, len(part)])]


def _later(words: str, previous: Placement, placer: Placer) -> Placement:
    """Place words that count on from the note before them. Any other words are about the whole film."""
    found = LATER.match(words)
    if not found or previous.frame is None:
        return Placement()
    written, since = found["count"].casefold(), previous.last_frame or previous.frame
    count = float(written) if written[0].isdigit() else 1 if written == "a" else SPELT.index(written) + 1
    frames = count if found["unit"].casefold().startswith("f") else count * placer.rate
    return placer.between(found[0].strip(), since + round(frames))


def _parts(passage: str, placer: Placer) -> Iterator[str]:
    """Cut a passage so that each moment gets the sentence, or else the clause, that it is in."""
    start, after = 0, None
    for count, moment in enumerate(moments_in(passage, placer), 1):
        check_count(count)
        if after is None or not _JOINING.fullmatch(passage, after, moment.start):
            ends = [*_SENTENCE_END.finditer(passage, after or 0, moment.start)]
            if after is not None and not ends:
                ends = [*_CLAUSE_END.finditer(passage, after, moment.start)]
            if ends and not (after and _gives_the_time_wanted(passage, ends[-1].end(), moment)):
                yield passage[start : ends[-1].start() + 1].rstrip(" ,;")
                start = ends[-1].end()
        after = moment.end
    yield passage[start:]


def _gives_the_time_wanted(passage: str, start: int, moment: Moment) -> bool:
    """Return whether a clause only says when the thing before it should be, as in "try 0:04 instead"."""
    before, after = passage[start : moment.start], passage[moment.end : moment.end + 40]
    return bool(_WANTED_AT.fullmatch(before) and _AFTER_THE_TIME_WANTED.match(after))


def _placed_words(part: str, placer: Placer) -> Iterator[tuple[str, Placement]]:
    moments = list(moments_in(part, placer))
    leading = _leading(part, moments)
    # A moment that cannot be placed stays in the words, where a person will see it.
    is_kept = any(each.placement.problem for each in leading)
    # So does one that the sentence is about, as in "0:04 is too late".
    is_kept = is_kept or bool(leading and _ABOUT_THE_TIME.match(part, leading[-1].end))
    words = part if is_kept else _after(leading, part) or part
    for moment in _joined(part, moments):
        yield words, moment.placement
    if not moments and words:
        yield words, Placement()


def _leading(text: str, moments: list[Moment]) -> list[Moment]:
    """Return the moments that the text begins with, as in "0:03 and 0:07: too dark"."""
    return _joined(text, moments) if moments and _LEAD_IN.fullmatch(text, 0, moments[0].start) else []


def _joined(text: str, moments: list[Moment]) -> list[Moment]:
    """Return the first moment, and those that are listed with it."""
    joined = moments[:1]
    for moment in moments[1:]:
        if not _JOINING.fullmatch(text, joined[-1].end, moment.start):
            break
        joined.append(moment)
    return joined


def _after(leading: list[Moment], text: str) -> str:
    return _PUNCTUATION.sub("", text[leading[-1].end :], count=1) if leading else text
