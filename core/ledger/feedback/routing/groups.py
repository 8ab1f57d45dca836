"""Decides which of the possible names in a text are names, and joins them into lists and ranges."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from core.ledger.feedback.model import check_count
from core.ledger.feedback.routing.names import (
    Addresses,
    Mention,
    NameGroup,
    ShotAddress,
    ShotNames,
    follows_a_unit,
)
from core.ledger.feedback.routing.references import (
    EXCEPT,
    LONGEST_CUE,
    WHICH,
    is_cited,
    opens_a_comparison,
    opens_a_transfer,
)

BULLET = r"(?:[-*•–—·◦▪+]|\d{1,2}[.)]|[a-z]\))\s++"
# What may stand before a name that heads a line, as in "## ", "1. **" or "Re: ".
OPENING = re.compile(rf"[\s#]*+(?:{BULLET})?[\s*_`\[(#]*+(?:(?:re|ref|subject|file|clip|shot)\s?:\s*)?", re.I)
# What sets such a name apart from the words after it: a colon, a dash, an arrow, or the end of the line.
SEPARATOR = re.compile(
    r"[*_`\])]{0,6}(?:\s?[:：](?!\d\d\b)|\s[-–—=|>]+(?=\s|$)|[–—]|-(?=\s)|\s?→|\.?\s*$)[*_`]*\s*"
    r"|[*_`\])]{1,6}\s+"  # The end of bold type or of a bracket is enough.
)

# What stands between two names of a list, and between the ends of a range.
_LISTED = re.compile(
    r"[*_]*\s*+(?:,|,?\s*\(?(?:and|&|\+|/|or|plus|as well as)(?: also)?)\s*(?:(?:in|on|for) )?[*_]*|\s", re.I
)
_RANGED = re.compile(r"\s*(?:[-–—~]|\.{2,3}|->|→|to|through(?: to)?|thru|until)\s*", re.I)
_CLAUSE_GAPS = (",", ", and", ", in", ", on", ", and in", ", and on")
# Words that stand for shots without naming them. Those in a named group do not say which shots.
_EVERY = re.compile(
    r"\b(?:(?P<rest>(?:all )?(?:the )?(?:other|remaining) shots|the rest of the shots)"
    r"|all (?:of )?(?:the |your )?(?:shots|clips)|(?:every|each) (?:single )?(?:shot|clip)"
    r"|across the board)\b"
    # "All shots with the dog"
    r"(?P<some> (?:with|where|that|which|of|showing|featuring|after|before"
    r"|(?:in|from) (?:the |this )?\w*(?:sq|seq|sc)\w*))?"
    # "The next shot", where it opens a clause
    r"|(?:^|(?<=[.!?,;] )|(?<=\band )|(?<=\bbut )|(?<=\balso ))(?:in |on |for )?"
    r"(?P<beside>the (?:next|previous|following|last|final|first|second|third) shot)\b"
    # "ALL:", as a heading
    r"|^[\W_]*all(?=[*_]*(?::| [-–—] |$))",
    re.I,
)
_AT_THE_CUT = re.compile(r"\b(?:cut|transition|dissolve|jump|wipe)s? (?:from|between)\s$", re.I)
_ABOUT = re.compile(r"\b(?:in|on|for|re|regarding|about)\s$", re.I)
_TURNS_TO_THE = re.compile(
    r"(?:(?:and|also|then|now|next|finally),? )?(?:in|on|(?:as )?for|re|regarding|(?:moving )?on ?to) the ",
    re.I,
)
# What follows a whole name, so that "on the title, …" is one and "on the title card" is not.
_NAME_ENDS = re.compile(r"[,.:;!?]|$|\s(?:the|we|they|i|it|is|there|can|could|please|at)\b", re.I)
# "ab_0120", "Scene 20" or "Lighthouse shot:", but not "f1012" or "rec709".
_ANY_CODE = re.compile(
    r"(?!(?:f|fr|frames?|v|h|x|tc|rec|bt|iso|take|ral)_?\d)[a-z]{1,5}_?\d{3,4}[a-z]?(?:_\w+)?"
    r"|(?:scene|sc|clip) \d{1,4}"
    r"|(?:the )?(?!(?:this|that|same|whole|entire|good|nice|great|lovely) )\w+ shot(?=:)",
    re.I,
)
_MOST_NAMES = 2_000  # In one item. Numbers count too, so this is well above the most notes.
_LONGEST_LIST = 200
_FARTHEST_EXCEPTION = 500  # How many characters after "all shots" an excepted name may come.


def groups_in(text: str, names: ShotNames, *, is_a_label: bool = False) -> list[NameGroup]:
    """Return the names in one item of text. A label, such as a table's cell, holds nothing but names."""
    mentions = names.in_label(text) if is_a_label else list(islice(names.mentions(text), _MOST_NAMES + 1))
    # In a project of one film, "all shots" and the like are about that film's cuts.
    sweeping = list(_EVERY.finditer(text)) if len(names.shots) > 1 else []
    if (count := len(mentions) + len(sweeping)) > _MOST_NAMES:
        check_count(count)
    groups: list[NameGroup] = []
    place = 0
    while place < len(mentions):
        listed = _listed(text, mentions, place, names)
        group = NameGroup(listed[0].start, listed[-1].end, _addresses(text, listed, names))
        is_certain = is_a_label or any(_is_certain(text, each, names) for each in listed)
        is_certain = is_certain or (bool(groups) and _is_a_bare_number_of_a_shot(text, listed[0], groups[-1]))
        if is_certain or EXCEPT.search(text[max(0, group.start - 12) : group.start]):
            groups.append(group if is_certain else replace(group, doubtful=True))
        elif _could_be_a_heading(text, group, listed[0], names) or _is_introduced(text, listed):
            groups.append(replace(group, doubtful=not _is_introduced(text, listed)))
        place += len(listed)
    if names.are_numbered and not (groups and OPENING.fullmatch(text, 0, groups[0].start)):
        groups = [*_unknown_heading(text), *groups]
    return sorted(_with_every_shot(text, groups, sweeping, names), key=lambda each: each.start)


def hinted_at(sentence: str, names: ShotNames, current: Addresses) -> Addresses:
    """Return the shots of a sentence that has another shot's name only as a plain word, as in "the opening".

    That may be a thing in the picture, so the note moves only if the sentence opens by turning to it.
    """
    for found in names.mentions(sentence):
        group = NameGroup(found.start, found.end, (found.address,))
        is_another = found.form == "word" and not {each.shot for each in current} & set(found.shots)
        if not is_another or is_cited(sentence, group, 0, beside_another=False):
            continue
        if _TURNS_TO_THE.fullmatch(sentence, 0, found.start) and _NAME_ENDS.match(sentence, found.end):
            return group.addresses
        if current and found.shots and re.search(r"(?i)(?:^|\bthe\s)$", sentence[: found.start][-5:]):
            return (ShotAddress(problem=f"it may be about {found.shots[0]}, or the shot before it"),)
    return ()


def _unknown_heading(text: str) -> Iterator[NameGroup]:
    """Yield a heading that is spelt like a shot's name, though not like any in this project."""
    opening = OPENING.match(text)
    code = _ANY_CODE.match(text, opening.end() if opening else 0)
    if code and SEPARATOR.match(text, code.end()):
        yield NameGroup(*code.span(), (ShotAddress(problem=f"no shot is called {code[0]}"),))


def _listed(text: str, mentions: list[Mention], place: int, names: ShotNames) -> list[Mention]:
    """Return the name at this place, with those that follow it in a list or a range."""
    first = mentions[place]
    listed, before = [first], text[max(0, first.start - LONGEST_CUE) : first.start]
    if first.form != "code" and follows_a_unit(text, first.start):
        return listed
    if first.form == "number" and not names.is_written_as_named(first):
        return listed
    for following in mentions[place + 1 : place + _LONGEST_LIST]:
        gap = text[listed[-1].end : following.start]
        if not _joins(gap, before, listed[-1], following):
            break
        if following.form == "number" and not _is_a_listed_number(gap, first, following, names):
            break
        # In "sh020, title is too small", the word begins the note.
        is_a_lone_word = following.form == "word" and first.form == "code" and gap.strip() == ","
        if is_a_lone_word and not re.match(r",| and | & |:|$", text[following.end :]):
            break
        listed.append(following)
    return listed


def _joins(gap: str, before: str, earlier: Mention, later: Mention) -> bool:
    """Return whether the gap between two names makes a list or a range. `before` leads up to that list."""
    if _RANGED.fullmatch(gap):
        ascends = bool(earlier.number and later.number and later.number > earlier.number)
        return ascends and not opens_a_transfer(before)
    if gap.isspace():
        return len(gap) == 1 and earlier.form == later.form == "code"
    # In "Like sh020, sh030 needs rain", the comma ends the comparison.
    return bool(_LISTED.fullmatch(gap)) and not (gap.strip() in _CLAUSE_GAPS and opens_a_comparison(before))


def _is_a_listed_number(gap: str, first: Mention, number: Mention, names: ShotNames) -> bool:
    """Return whether a bare number is a shot's, as in "shots 20, 30", "shot 20 and 30" or "sh020/030"."""
    opening = first.written.casefold()
    if opening.startswith("shots") and (gap.strip() == gap or "-" not in gap):
        return True
    if opening.startswith("shot ") and gap.strip() in ("and", "&", "/") and number.shots:
        return True
    return names.is_written_as_named(number) and bool(number.shots or number.written[0] == "0")


def _addresses(text: str, listed: list[Mention], names: ShotNames) -> Addresses:
    addresses = [listed[0].address]
    for earlier, mention in pairwise(listed):
        before = text[max(0, earlier.start - 30) : earlier.start]
        is_a_range = _RANGED.fullmatch(text, earlier.end, mention.start) and not _AT_THE_CUT.search(before)
        within = names.between(earlier, mention) if is_a_range else []
        if within and not earlier.shots:
            addresses.pop()
        addresses += [ShotAddress(each) for each in within if each not in (*earlier.shots, *mention.shots)]
        addresses += [mention.address] if mention.shots or not within else []
    return tuple(dict.fromkeys(addresses))


def _is_certain(text: str, mention: Mention, names: ShotNames) -> bool:
    if mention.form != "number":
        return mention.form == "code"
    # Few people pad a number with zeros unless it is a shot's. Frames are padded to four digits.
    is_padded = mention.written[0] == "0" and names.is_written_as_named(mention)
    if not is_padded or follows_a_unit(text, mention.start):
        return False
    if len(mention.written) > 3:
        return bool(mention.shots) and not OPENING.fullmatch(text, 0, mention.start)
    return bool(
        mention.shots or (OPENING.fullmatch(text, 0, mention.start) and SEPARATOR.match(text, mention.end))
    )


def _is_a_bare_number_of_a_shot(text: str, mention: Mention, earlier: NameGroup) -> bool:
    """Return whether it is like the 60 of "thicker in shots 20 and 30, but thinner in 60"."""
    is_numbered_so = re.match(r"(?i)shots? \d", text[earlier.start : earlier.end])
    is_a_place = _ABOUT.search(text, max(0, mention.start - 12), mention.start) and _NAME_ENDS.match(
        text, mention.end
    )
    return mention.form == "number" and bool(mention.shots and is_numbered_so and is_a_place)


def _could_be_a_heading(text: str, group: NameGroup, first: Mention, names: ShotNames) -> bool:
    is_hashed = names.are_numbered and text.endswith("#", 0, first.start) and len(first.written) > 1
    if first.form == "number" and not (is_hashed or (first.shots and names.is_written_as_named(first))):
        return False
    return bool(OPENING.fullmatch(text, 0, group.start) and SEPARATOR.match(text, group.end))


def _is_introduced(text: str, listed: list[Mention]) -> bool:
    """Return whether a word is used as a name, with no article, as in "On hero, the sky is too dark"."""
    before = _ABOUT.search(text, max(0, listed[0].start - 12), listed[0].start)
    opens = before and re.search(r"(?:^\W*|[.!?]\s+)$", text[: before.start()][-20:])
    return listed[0].form == "word" and bool(opens and _NAME_ENDS.match(text, listed[-1].end))


def _with_every_shot(
    text: str, groups: list[NameGroup], sweeping: list[re.Match[str]], names: ShotNames
) -> Iterator[NameGroup]:
    """Add each "all shots" to the groups. It takes the place of the names that it excepts."""
    every = tuple(map(ShotAddress, names.shots))
    for found in sweeping:
        after = next((each for each in groups if each.start >= found.end()), None)
        start, end = found.end() - len(found[0].lstrip("#*_-• ")), found.end()
        addresses = every
        if after and (excepts := _exception_in(text[end : after.start])):
            if WHICH.match(text, after.end):
                continue  # In "all shots are fine except sh030, which is dark", the note is on sh030.
            is_adjacent = not excepts.start()
            # In "all shots are dark but sh020 is the worst", nothing is excepted.
            if "but" not in excepts[0] or is_adjacent or "not" in excepts[0]:
                groups = [each for each in groups if each is not after]
                spared = {each.shot for each in after.addresses}
                unclear = tuple(each for each in after.addresses if each.problem)
                addresses = unclear or tuple(each for each in every if each.shot not in spared)
                end = after.end if is_adjacent else end
        elif EXCEPT.match(text, end):
            addresses = (ShotAddress(problem="the shots that it leaves out are not known"),)
        if found["rest"] or found["some"] or found["beside"]:
            addresses = (ShotAddress(problem=f"it does not say what is meant by '{found[0]}'"),)
        yield NameGroup(start, end, addresses)
    yield from (each for each in groups if not each.doubtful or OPENING.fullmatch(text, 0, each.start))


def _exception_in(between: str) -> re.Match[str] | None:
    """Return the "except" with which the words from "all shots" to a name end, if they are one sentence."""
    if len(between) > _FARTHEST_EXCEPTION or re.search(r"[.!?;]", between):
        return None
    found = EXCEPT.search(between)
    return found if found and found.end() == len(between) else None
