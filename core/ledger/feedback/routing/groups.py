"""Joins names into lists and ranges, and tells the shots that words are about from those that they cite."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from core.ledger.feedback.model import check_count
from core.ledger.feedback.routing.names import Mention, ShotAddress, ShotNames, follows_a_unit

Addresses = tuple[ShotAddress, ...]

BULLET = r"(?:[-*•–—·◦▪+]|\d{1,2}[.)]|[a-z]\))\s+"
# What may stand before a name that heads a line, and what sets it apart from the words after it.
OPENING = re.compile(rf"[\s#]*(?:{BULLET})?[\s*_`\[(#]*(?:(?:re|ref|subject|file|clip|shot)\s?:\s*)?", re.I)
SEPARATOR = re.compile(
    r"[*_`\])]{0,6}(?:\s?[:：](?!\d\d\b)|\s[-–—=|>]+(?=\s|$)|[–—]|-(?=\s)|\s?→|\.?\s*$)[*_`]*\s*"
    r"|[*_`\])]{1,6}\s+"
)

_LISTED = re.compile(
    r"[*_]*\s*(?:,|,?\s*\(?(?:and|&|\+|/|or|plus|as well as)(?: also)?)\s*(?:(?:in|on|for) )?[*_]*|\s", re.I
)
_RANGED = re.compile(r"\s*(?:[-–—~]|\.{2,3}|->|→|to|through(?: to)?|thru|until)\s*", re.I)
_EVERY = re.compile(
    r"\b(?:(?P<rest>(?:all )?(?:the )?(?:other|remaining) shots|the rest of the shots)"
    r"|all (?:of )?(?:the |your )?(?:shots|clips)|(?:every|each) (?:single )?(?:shot|clip)"
    r"|across the board)\b"
    r"(?P<some> (?:with|where|that|which|of|showing|featuring|after|before|(?:in|from) (?:the "
    r"|this )?\w*(?:sq|seq|sc)\w*))?"
    r"|(?:^|(?<=[.!?,;] )|(?<=\band )|(?<=\bbut )|(?<=\balso ))(?:in |on |for )?"
    r"(?P<beside>the (?:next|previous|following|last|final|first|second|third) shot)\b"
    r"|^[\W_]*all(?=[*_]*(?::| [-–—] |$))",
    re.I,
)
_EXCEPT = re.compile(
    r"[\s,(]*(?:except(?: for)?|but(?: not)?|apart from|other than|bar|excluding|besides)\s+", re.I
)
_MATCHES = r"match\w*|mirror\w*|resembl\w+|echo\w*|follow(?:s|ing)?(?![ -]up)|compar\w+|align\w*|conform\w*"
_BORROWS = r"cop(?:y|ied)|(?:re-?)?use|borrow|take|steal|bring|carry|apply|lift|grab|same|want|prefer\w*|keep"
_NO_BREAK = r"(?:(?!\b(?:but|whereas|while)\b|\band (?:in|on|for)\b|\band $)[^,;:.!?]){0,70}"
_CITED_AFTER = re.compile(
    rf"\b(?:{_MATCHES}|than(?! (?:we|i|expected|before|agreed)\b)|unlike|versus|vs\.?|cf\.?|closer? to"
    r"|similar(?:ly)? to|(?:in)?consistent with|(?<=\w )the way"
    r"|in (?:line|keeping|step) with|continuity|relative to|next to|based on|different (?:from|to)"
    r"|differs? from"
    r"|as per|as (?:in|on|with|(?:we|you) (?:did|had|have)|it|done)|as \w+ as|same\b[^,;.]{0,30}\bas|towards?"
    r"|(?<!\bi )(?<!\bwe )(?<!['’]d )(?<!would )(?<!really )(?<!n['’]t )(?<!\bnot )(?<!\bdo )(?<!they )like"
    rf"|(?:the )?one (?:in|from)|what (?:you|we) (?:did|had|have))\s{_NO_BREAK}$"
    r"|\b(?:(?<!can )(?<!\bi )(?<!\bwe )see|ref(?:erence)?(?: is)?:?|refer to|per|against|not(?: in| on)?"
    r"|instead of|except(?: for| in)?|apart from|(?:cuts?|cutting|flows?|leads?|leading) (?:\w+ )?(?:with"
    r"|into))\s$"
    rf"|\b(?:{_BORROWS})\b{_NO_BREAK}\bfrom\s$",
    re.I,
)
# These cite a shot only if the words are already about another.
_BESIDE_ANOTHER = re.compile(
    rf"\b(?:from|after|before|into|to|with|as|following|preceding)\s$|\b(?:{_BORROWS})\b{_NO_BREAK}\bof\s$"
    r"|\($|\b(?:better|nicer|here|preferred|liked|loved|right|correct|fine)\b[^.;]{0,40}\b(?:in|on)\s$",
    re.I,
)
_CITED_BEFORE = re.compile(
    r"(?:['’]s \w+)? (?:was|is|looks?|looked|works?|worked|did it|had it|has it|gets it|got it)"
    r" (?:much |far |so much )?(?:better|right)\b",
    re.I,
)
_CALLED_A_REFERENCE = re.compile(
    r"(?:['’]s \w+)? (?:is|as|for) (?:the |a |our |your )?(?:good )?(?:ref(?:erence)?|guide|benchmark"
    r"|example)\b",
    re.I,
)
_IT_SEEMS = re.compile(r"(?:^|\bit )(?:looks|seems|feels|sounds) (?:to (?:me|us) )?like\s$", re.I)
_A_PREDICATE = re.compile(r"(?:['’]s \w+)? (?:has|have|is|are|was|needs?|lost|got|still) \w", re.I)
_SAID_OF_IT = re.compile(r",? (?:which|where|whose)\b", re.I)
_MATCHED_TO = re.compile(rf"\b(?:{_MATCHES}|grade|bring)\b{_NO_BREAK}$", re.I)
_MOVED_FROM = re.compile(rf"\b(?:{_BORROWS}|move)\b{_NO_BREAK}\bfrom\s$", re.I)
_AT_THE_CUT = re.compile(r"\b(?:cut|transition|dissolve|jump|wipe)s? (?:from|between)\s$", re.I)
_ABOUT = re.compile(r"\b(?:in|on|for|re|regarding|about)\s$", re.I)
_TURNS_TO_THE = re.compile(
    r"(?:(?:and|also|then|now|next|finally),? )?(?:in|on|(?:as )?for|re|regarding|(?:moving )?on ?to) the ",
    re.I,
)
_NAME_ENDS = re.compile(r"[,.:;!?]|$|\s(?:the|we|they|i|it|is|there|can|could|please|at)\b", re.I)
_ANY_CODE = re.compile(
    r"(?!(?:f|fr|frames?|v|h|x|tc|rec|bt|iso|take|ral)_?\d)[a-z]{1,5}_?\d{3,4}[a-z]?(?:_\w+)?"
    r"|(?:scene|sc|clip) \d{1,4}"
    r"|(?:the )?(?!(?:this|that|same|whole|entire|good|nice|great|lovely) )\w+ shot(?=:)",
    re.I,
)
_LONGEST_CUE, _MOST_NAMES = 100, 2_000


@dataclass(frozen=True)
class NameGroup:
    """One name, or several that are listed together."""

    start: int
    end: int
    addresses: Addresses
    doubtful: bool = False  # It is only a word or a number, which a line about another shot may open with.


def groups_in(text: str, names: ShotNames, *, is_a_label: bool = False) -> list[NameGroup]:
    """Return the names in one item of text. A label, such as a table's cell, holds nothing but names."""
    mentions = names.in_label(text) if is_a_label else list(names.mentions(text))
    if len(mentions) > _MOST_NAMES:
        check_count(len(mentions))
    groups: list[NameGroup] = []
    place = 0
    while place < len(mentions):
        listed = _listed(text, mentions, place, names)
        group = NameGroup(listed[0].start, listed[-1].end, _addresses(text, listed, names))
        is_certain = is_a_label or any(_is_certain(text, each, names) for each in listed)
        is_certain = is_certain or (bool(groups) and _is_a_bare_number_of_a_shot(text, listed[0], groups[-1]))
        if is_certain or _EXCEPT.search(text[max(0, group.start - 12) : group.start]):
            groups.append(group if is_certain else replace(group, doubtful=True))
        elif _could_be_a_heading(text, group, listed[0], names) or _is_introduced(text, listed):
            groups.append(replace(group, doubtful=not _is_introduced(text, listed)))
        place += len(listed)
    if names.are_numbered and not (groups and OPENING.fullmatch(text, 0, groups[0].start)):
        groups = [*_unknown_heading(text), *groups]
    return sorted(_with_every_shot(text, groups, names), key=lambda each: each.start)


def is_cited(text: str, group: NameGroup, start: int, *, beside_another: bool) -> bool:
    """Return whether a shot is only a reference, in the clause that begins at `start`."""
    before = " ".join(text[max(start, group.start - _LONGEST_CUE) : group.start].split()) + " "
    before = re.sub(r"(?i)(?:\bthe |[*_\"“] )$", "", before).replace("( ", "(")
    before += "" if before.endswith((" ", "(")) else " "
    after = text[group.end : group.end + _LONGEST_CUE]
    if _SAID_OF_IT.match(after) and _EXCEPT.search(before[-15:]):
        return False
    if _IT_SEEMS.search(before) and _A_PREDICATE.match(after):
        return False
    # In "match sh030 to sh020", the first is the one to change.
    if (
        not beside_another
        and _MATCHED_TO.search(before)
        and re.match(r"(?:['’]s \w+)? (?:up )?(?:to|with|against)\b", after)
    ):
        return bool(_MOVED_FROM.search(before))
    if _CITED_AFTER.search(before) or _CALLED_A_REFERENCE.match(after):
        return True
    return beside_another and bool(_BESIDE_ANOTHER.search(before) or _CITED_BEFORE.match(after))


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
        if current and re.search(r"(?i)(?:^|\bthe\s)$", sentence[: found.start][-5:]):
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
    listed, before = [first], text[max(0, first.start - _LONGEST_CUE) : first.start]
    if first.form != "code" and follows_a_unit(text, first.start):
        return listed
    for following in mentions[place + 1 : place + 200]:
        gap = text[listed[-1].end : following.start]
        if _RANGED.fullmatch(gap):
            joins = not (_MATCHED_TO.search(before) or _MOVED_FROM.search(before))
            joins = joins and (following.number or 0) > (listed[-1].number or 10**9)
        else:
            # In "Like sh020, sh030 needs rain", the comma ends the comparison.
            joins = bool(_LISTED.fullmatch(gap)) and not ("," in gap and _ends_a_comparison(before, gap))
            joins = joins and not (gap.isspace() and {following.form, listed[-1].form} != {"code"})
        if following.form == "number":
            is_plural = first.written.casefold().startswith("shots") and (
                gap.strip() == gap or "-" not in gap
            )
            is_spelt_alike = first.written.casefold().startswith("shot ") and gap.strip() in ("and", "&", "/")
            is_padded = names.is_written_as_named(following) and (
                following.shots or following.written[0] == "0"
            )
            joins = joins and bool(is_plural or is_padded or (is_spelt_alike and following.shots))
        if following.form == "word" and first.form == "code" and gap.strip() == ",":
            joins = joins and bool(re.match(r",| and | & |:|$", text[following.end :]))
        if not joins or (first.form == "number" and not names.is_written_as_named(first)):
            break
        listed.append(following)
    return listed


def _ends_a_comparison(before: str, gap: str) -> bool:
    is_a_comparison = _CITED_AFTER.search(before) and not _EXCEPT.search(before[-15:])
    return bool(is_a_comparison) and gap.strip() in (",", ", and", ", in", ", on", ", and in", ", and on")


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


def _with_every_shot(text: str, groups: list[NameGroup], names: ShotNames) -> Iterator[NameGroup]:
    """Add "all shots", less any that are excepted, to the groups."""
    # In a project of one film, these words are about that film's cuts.
    for found in _EVERY.finditer(text) if len(names.shots) > 1 else ():
        after = next((each for each in groups if each.start >= found.end()), None)
        start, end = found.end() - len(found[0].lstrip("#*_-• ")), found.end()
        addresses = tuple(map(ShotAddress, names.shots))
        excepts = after and _EXCEPT.search(text[end : after.start])
        if (
            after
            and excepts
            and excepts.end() == after.start - end
            and not re.search(r"[.!?;]", text[end : after.start])
        ):
            if _SAID_OF_IT.match(text, after.end):
                continue  # In "all shots are fine except sh030, which is dark", the note is on sh030.
            is_adjacent = not excepts.start()
            # In "all shots are dark but sh020 is the worst", nothing is excepted.
            if "but" not in excepts[0] or is_adjacent or "not" in excepts[0]:
                groups = [each for each in groups if each is not after]
                spared = {each.shot for each in after.addresses}
                unclear = tuple(each for each in after.addresses if each.problem)
                addresses = unclear or tuple(each for each in addresses if each.shot not in spared)
                end = after.end if is_adjacent else end
        elif _EXCEPT.match(text, end):
            addresses = (ShotAddress(problem="the shots that it leaves out are not known"),)
        if found["rest"] or found["some"] or found["beside"]:
            addresses = (ShotAddress(problem=f"it does not say what is meant by '{found[0]}'"),)
        yield NameGroup(start, end, addresses)
    yield from (each for each in groups if not each.doubtful or OPENING.fullmatch(text, 0, each.start))
