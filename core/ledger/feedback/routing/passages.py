"""Cuts a message into passages, each with the shots that it is about.

A heading holds for the lines below it. A name in a sentence holds for the rest of its paragraph.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.ledger.feedback.model import Comment
from core.ledger.feedback.pleasantries import why_needless
from core.ledger.feedback.routing.groups import (
    BULLET,
    OPENING,
    SEPARATOR,
    Addresses,
    NameGroup,
    groups_in,
    is_cited,
)
from core.ledger.feedback.routing.names import ShotNames
from core.ledger.language.requests import requests_in
from core.spec.words import without_quoted

_BULLETED = re.compile(rf"\s*{BULLET}")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)(?<!\bvs)(?<!\bno)[.!?]+[)\"”]?\s+", re.I)
_CLAUSE_END = re.compile(
    r"(?:[,;]|\s[-–—|/])\s+(?:(?:and|but|while|whereas|then|also|plus)\b,?\s*)*|\s(?:and|but|while|whereas"
    r"|then)\s+",
    re.I,
)
_TURNS_TO_A_SHOT = re.compile(
    r"(?:;|,? (?:and|but|while|whereas)|, (?:also|then))\s+(?=(?:(?:in|on|for|as for)\s+)?$)", re.I
)
_WRAPS = re.compile(r"(?:\b(?:the|an?|of|to|in|on|as|like|than|with|from|and|or|for|match(?:es)?)|,)$", re.I)
_SHORTEST_WRAPPED = 58
_MOMENT = r"[(\[]?(?:(?:at|around|from|@) ?)?(?:\d|(?:frames?|fr?)[ .]?\d)"
_OPENS_WITH_A_MOMENT = re.compile(_MOMENT, re.I)
_GOES_ON = re.compile(
    rf"(?:oh,? )?(?:also|and|plus|it|its|there|here|(?:in |on )?(?:this|that|the same) (?:shot|one))\b"
    rf"|{_MOMENT}",
    re.I,
)
_GENERAL = (
    r"general(?:ly)?|in general|overall|globally|global|throughout|other|others|misc\w*|everything else"
    r"|the rest|next steps|schedule"
)
_GENERAL_HEADING = re.compile(
    rf"(?:{_GENERAL})(?: (?:notes?|comments?|feedback|points?|things|thoughts))?(?=[*_]*(?::| [-–—] |$))",
    re.I,
)
_TURNS_AWAY = re.compile(
    r"(?:in general|generally|more generally|overall|globally|separately|unrelated|on another note"
    r"|p\.? ?s\b)",
    re.I,
)
_FILLER = (
    r"(?:notes?|comments?|feedback|thoughts|here|are|is|some|a|few|couple|of|my|our|the|on|for|about|re"
    r"|regarding|now|next|then|and|as|moving|to|onto|finally|lastly|first(?:ly)?|up|in|ok|so|with|starting)"
)
_INTRODUCES = re.compile(rf"[\W_]*(?:{_FILLER}[\s,:]+)*[*_]*", re.I)
_DESCRIBED = re.compile(
    r"[*_]*(?: ?\([^()]{0,60}\)| [\"“][^\"”]{0,60}[\"”]| (?:notes?|comments?|feedback)\b)?"
)
_DITTO = re.compile(
    r"(?:\W|\b(?:and|the|same|ditto|likewise|also|too|as well|as above|goes|applies|this|that|is true"
    r"|thing|note"
    r"|issue|problem|comment|again|here|for|in|on|to|with|please|has|so is)\b)*",
    re.I,
)
_SAYS_DITTO = re.compile(r"\b(?:same|ditto|likewise|also|too|as well|as above|applies|so is)\b", re.I)
_BOTH = re.compile(
    r"(?:(?:in|on|for) )?(?:both|all (?:three|four|of (?:them|these|those)))\b(?! (?:the"
    r"|\w+s) (?<!shots )(?<!needs ))",
    re.I,
)
_CITES_ALONE = re.compile(r" (?:is|as|for) (?:the |a |our |your )?(?:ref|guide|benchmark)", re.I)
_ABOUT_THE_JOB = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri)day|tomorrow|today|tonight|week|eod|deadline|invoice|budget"
    r"|schedule|send"
    r"|deliver\w*|call|meeting|these|everything|otherwise|rest|thanks?|let (?:me|us) know|next (?:round"
    r"|version))\b",
    re.I,
)
_SHORT_HEADING = re.compile(r"(?P<before>[#*_\s]*)[^\W_][\w'’&/ -]{0,30}?(?P<after>[*_:]*)")


@dataclass(frozen=True)
class ShotPassage:
    comment: Comment
    addresses: Addresses = ()  # Empty if nothing says which shot it is about.


@dataclass
class _Item:
    """A line, with the lines onto which it wraps."""

    text: str
    indent: int
    follows_a_gap: bool
    groups: list[NameGroup] = field(default_factory=list)

    @property
    def is_bullet(self) -> bool:
        return bool(_BULLETED.match(self.text))

    @property
    def words(self) -> str:
        opening = OPENING.match(self.text)
        return self.text[opening.end() if opening else 0 :]


@dataclass
class _Scope:
    """The shots that a heading or a sentence has named, and the item that named them."""

    addresses: Addresses
    item: _Item | None = None  # None is a mail's subject.
    style: tuple[str, str] = ("", "")  # The marks around a heading.
    has_notes: bool = False


def passages_in(messages: Sequence[Comment], names: ShotNames) -> list[ShotPassage]:
    """Return the messages' passages in order. No word is dropped but the names that head them."""
    items = [[] if each.left_out else list(_items(each.text, names)) for each in messages]
    naming = [item for each in items for item in each if item.groups]
    passages: list[ShotPassage] = []
    reader, previous = None, None
    for message, own in zip(messages, items, strict=True):
        if message.left_out:
            passages.append(ShotPassage(message))
            continue
        if reader is None or previous != (message.by, message.about):
            reader, previous = (
                _Reader(_subject(message.about, names, bool(naming)), naming),
                (message.by, message.about),
            )
        passages += [
            ShotPassage(replace(message, text=text), addresses) for text, addresses in reader.read(own)
        ]
    return passages


def has_a_named_note(line: str, names: ShotNames) -> bool:
    """Return whether a line names a shot, and says something of it."""
    groups = groups_in(line, names)
    return bool(groups) and not (
        _INTRODUCES.fullmatch(line, 0, groups[0].start) and not _heading(line, groups[0])[1]
    )


def _subject(subject: str, names: ShotNames, body_names_shots: bool) -> Addresses:
    """Return the shots of a mail's subject. Several are only its contents, if the mail names its own."""
    subject = re.sub(r"(?i)^\s*(?:(?:re|fwd?|aw|wg)\s?:\s*)+", "", subject)
    named = tuple(address for group in groups_in(subject, names) for address in group.addresses)
    return () if len(named) > 1 and body_names_shots else named


def _items(text: str, names: ShotNames) -> Iterator[_Item]:
    items: list[_Item] = []
    above = ""
    for written in text.splitlines():
        if line := written.strip():
            wraps = above and (
                _WRAPS.search(above[-12:]) or (len(above) >= _SHORTEST_WRAPPED and above[-1] not in ".!?:")
            )
            if wraps and not _BULLETED.match(line) and not _opens_an_item(line, above, names):
                items[-1].text += f"\n{line}"
            else:
                items.append(_Item(line, len(written) - len(written.lstrip()), not above))
        above = line
    for item in items:
        item.groups = groups_in(item.text, names)
        yield item


def _opens_an_item(line: str, above: str, names: ShotNames) -> bool:
    first = next(iter(groups_in(line, names)), None)
    if not first or not _INTRODUCES.fullmatch(line, 0, first.start):
        return bool(_GENERAL_HEADING.match(line))
    if above[-1] != "," and _WRAPS.search(above[-12:]):
        return False
    return not is_cited(
        f"{above} {line}", replace(first, start=first.start + len(above) + 1), 0, beside_another=False
    )


def _heading(text: str, group: NameGroup) -> tuple[bool, str]:
    """Return whether a group heads the words after it, and those words."""
    described = _DESCRIBED.match(text, group.end)
    end = described.end() if described else group.end
    aside = text[group.end : end].strip(" *_()")
    if _OPENS_WITH_A_MOMENT.match(aside) or requests_in(aside):
        return True, text[group.end :].strip()
    if separator := SEPARATOR.match(text, end) or SEPARATOR.match(text, group.end):
        return True, text[separator.end() :]
    rest = text[group.end :].lstrip(" ,")
    return bool(_OPENS_WITH_A_MOMENT.match(rest)), rest


class _Reader:
    """Follows one person's words from item to item."""

    def __init__(self, subject: Addresses, naming: list[_Item]) -> None:
        self._naming, self._last_naming = len(naming), naming[-1] if naming else None
        self._subject = _Scope(subject)
        self._heading = self._subject  # A name on a line of its own.
        self._latest: _Scope | None = None  # A name with words beside it, which holds less firmly.
        self._is_at_the_end = not naming
        self._said = ""  # The last words, which "same for sh030" repeats.
        self._recent: list[Addresses] = []  # The shots of this paragraph, which "both" means.

    def read(self, items: list[_Item]) -> list[tuple[str, Addresses]]:
        passages: list[tuple[str, Addresses]] = []
        for item in items:
            gap = "\n\n" if item.follows_a_gap else "\n"
            for words, addresses, is_new in self._parts(item):
                if passages and passages[-1][1] == addresses:
                    passages[-1] = passages[-1][0] + ("\n\n" if is_new else gap) + words, addresses
                else:
                    passages.append((words, addresses))
                gap = " "
            self._is_at_the_end = self._is_at_the_end or item is self._last_naming
        return passages

    def _parts(self, item: _Item) -> Iterator[tuple[str, Addresses, bool]]:
        """Yield the item's words, their shots, and whether a heading has begun them afresh."""
        self._leave_scopes(item)
        text, groups = item.text, [each for each in item.groups if self._counts(each, item)]
        start, is_headed = 0, False
        if (groups and _INTRODUCES.fullmatch(text, 0, groups[0].start)) or (
            groups and OPENING.fullmatch(text, 0, groups[0].start)
        ):
            is_headed, rest = _heading(text, groups[0])
            if is_headed:
                addresses = self._inheriting(groups[0])
                if not re.search(r"[^\W_]", rest) and not _is_a_sign(rest):
                    self._heading, self._latest = _Scope(addresses, item, _style(text, groups[0])), None
                    return
                self._turn_to(addresses, item)
                start, groups = len(text) - len(rest), groups[1:]
        self._heading.has_notes = (
            self._heading.has_notes or not _SHORT_HEADING.fullmatch(text) or len(text.split()) > 1
        )
        cuts = [
            found.end() for found in _SENTENCE_END.finditer(without_quoted(text), start) if found.start() > 2
        ]
        for begin, end in pairwise([start, *cuts, len(text)]):
            within = [each for each in groups if begin <= each.start < end]
            for words, addresses, is_a_repeat in self._clauses(item, begin, end, within, is_headed):
                if words.strip():
                    yield words.strip(), addresses, is_a_repeat or (is_headed and begin == start)
        if (
            text.rstrip("*_").endswith(":")
            and self._latest
            and self._latest.item is item
            and not item.is_bullet
        ):
            self._heading, self._latest = self._latest, None

    def _clauses(
        self, item: _Item, start: int, end: int, groups: list[NameGroup], is_headed: bool
    ) -> Iterator[tuple[str, Addresses, bool]]:
        """Cut a sentence where it turns from one shot to another."""
        text, named = item.text, None
        is_owned = is_headed or (self._heading.item is not None and not self._latest)
        for group in groups:
            breaks: list[re.Match[str]] = (
                [*_CLAUSE_END.finditer(text, named.end, group.start)] if named else []
            )
            is_apart = bool(SEPARATOR.match(text, group.end)) and bool(text[group.end : end].strip(" .:*"))
            beside = bool(named and not breaks) or (is_owned and not named)
            beside = beside or bool(_CITES_ALONE.match(text, group.end) and self._current)
            if is_cited(
                text,
                group,
                breaks[-1].start() if breaks and ";" in breaks[-1][0] else named.end if named else start,
                beside_another=beside,
            ) and not (is_apart and named):
                continue
            cut = breaks[-1] if breaks else None
            if not named and self._current:
                cut = _TURNS_TO_A_SHOT.search(text, start, group.start)
            if (
                named
                and not cut
                and re.search(r"(?i)\b(?:in|on|of|for|at)\s$", text[named.end : group.start])
            ):
                continue
            if cut or named:
                yield self._clause(text, start, cut.start() if cut else group.start, named)
                start = cut.end() if cut else group.start
            self._turn_to(self._inheriting(group), item)
            named = group
        if not named and len(self._recent) > 1 and _BOTH.match(text, start):
            self._turn_to(
                tuple(dict.fromkeys(each for addresses in self._recent for each in addresses)), item
            )
        yield self._clause(text, start, end, named)

    def _clause(
        self, text: str, start: int, end: int, named: NameGroup | None
    ) -> tuple[str, Addresses, bool]:
        words = text[start:end]
        others = text[start : named.start] + " " + text[named.end : end] if named else words
        if self._said and len(others) < 60 and _SAYS_DITTO.search(others) and _DITTO.fullmatch(others):
            return self._said, self._current, True
        if named and start == named.start and (headed := _heading(text[:end], named))[0] and headed[1]:
            words = headed[1]
        if words.strip() and not why_needless(words.strip()):
            self._said = words
        return words, self._current, False

    @property
    def _current(self) -> Addresses:
        return (self._latest or self._heading).addresses

    def _turn_to(self, addresses: Addresses, item: _Item) -> None:
        self._latest = _Scope(addresses, item)
        self._recent.append(addresses)

    def _inheriting(self, group: NameGroup) -> Addresses:
        """Return a group's shots, each at the version that the heading or the subject gave it, if any."""
        above = (*self._subject.addresses, *self._heading.addresses, *self._current)
        known = {each.shot: each for each in above if each.version}
        return tuple(each if each.version else known.get(each.shot, each) for each in group.addresses)

    def _counts(self, group: NameGroup, item: _Item) -> bool:
        """Return whether a group is a name here. Under SH020, "Title: too small" is about SH020."""
        above = self._heading.item or (
            self._latest.item if self._latest and _is_beneath(item, self._latest.item) else None
        )
        if not group.doubtful or above is None:
            return bool(
                not group.doubtful or not self._subject.addresses or not _heading(item.text, group)[1]
            )
        if _is_beneath(item, above):
            return False
        is_alike = _style(item.text, group) == self._heading.style and not _heading(item.text, group)[1]
        return is_alike or (item.follows_a_gap and self._heading.has_notes) or above.groups[0].doubtful

    def _leave_scopes(self, item: _Item) -> None:
        """Let go of the shots that this item is no longer about."""
        if item.follows_a_gap:
            self._recent = []
        latest, heading = self._latest, self._heading
        is_apart = item.follows_a_gap and not item.is_bullet and not item.indent
        turns_away = is_apart and heading.has_notes and _TURNS_AWAY.match(item.words)
        is_general = _GENERAL_HEADING.match(item.words) and not (
            heading.item and (item.is_bullet or not heading.has_notes)
        )
        if is_general or turns_away or self._is_another_heading(item):
            self._heading, self._latest = self._subject, None
        elif latest and latest.item and not self._holds(latest.item, item):
            self._latest = None
        if (
            self._heading.item
            and heading.has_notes
            and is_apart
            and self._is_at_the_end
            and self._is_an_afterword(item)
        ):
            self._heading = self._subject

    def _holds(self, naming: _Item, item: _Item) -> bool:
        """Return whether a name with words beside it holds for a later item."""
        if _is_beneath(item, naming) and not (
            self._heading.item
            and not OPENING.fullmatch(naming.text, 0, naming.groups[0].start if naming.groups else 0)
        ):
            return True
        if naming.is_bullet and item.is_bullet:
            return not self._heading.item and bool(_GOES_ON.match(item.words))
        if self._heading.item and naming.groups and not _heading(naming.text, naming.groups[0])[0]:
            return False
        if not item.follows_a_gap or _GOES_ON.match(item.words):
            return True
        if self._subject.addresses or naming.is_bullet:
            return False
        return not self._is_at_the_end or (self._naming == 1 and not self._is_an_afterword(item))

    def _is_another_heading(self, item: _Item) -> bool:
        """Return whether a line is set out like the shots' headings, but names none."""
        found = _SHORT_HEADING.fullmatch(item.text)
        style = (found["before"].strip(), found["after"]) if found else None
        return (
            not item.groups
            and any(self._heading.style)
            and style == self._heading.style
            and self._heading.has_notes
            and item.follows_a_gap
        )

    @staticmethod
    def _is_an_afterword(item: _Item) -> bool:
        """Return whether a closing paragraph is about the job, such as its deadline, and not the picture."""
        return bool(_ABOUT_THE_JOB.search(item.text)) and not _OPENS_WITH_A_MOMENT.match(item.words)


def _is_beneath(item: _Item, above: _Item | None) -> bool:
    return above is not None and (
        item.indent > above.indent
        or (item.is_bullet and not above.is_bullet)
        or (item.is_bullet and above.text[0].isdigit() and not item.text[0].isdigit())
    )


def _is_a_sign(rest: str) -> bool:
    """Return whether a name is followed by an emoji or a question mark, which is all that is said of it."""
    return bool(rest.strip(" *_`:.-–—=)]"))


def _style(text: str, group: NameGroup) -> tuple[str, str]:
    return text[: group.start].strip(), text[len(text.rstrip("*_:")) :]
