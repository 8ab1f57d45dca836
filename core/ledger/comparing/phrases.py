"""Compares values that are given in words. Two phrases only conflict when that is certain."""

import re
from functools import lru_cache

from core.ledger.comparing.names import stem, words_in
from core.ledger.language.directions import (
    ADJECTIVES,
    COMPARATIVES,
    FAULTS,
    NOUNS,
    SIDES,
    VERBS,
    direction_of,
)
from core.ledger.language.words.vocabulary import listed
from core.spec.words import QUOTED

# The members of a family rule each other out. A slash joins words for one member, and a word that is
# listed under two members, as "teal" is, conflicts with neither.
_FAMILIES = {
    "color": "red/crimson/scarlet/maroon/burgundy/coral/ruby orange/amber/coral/copper/peach/gold/golden "
    "yellow/gold/golden/amber/mustard/lemon green/lime/olive/emerald/mint/teal/turquoise "
    "blue/navy/azure/cobalt/cyan/teal/turquoise/indigo purple/violet/lilac/lavender/magenta/indigo "
    "pink/magenta/coral/rose/peach brown/tan/beige/copper black/charcoal white/ivory/cream/beige "
    "gray/silver/charcoal",
    "across": "left center/centered/middle/central right",
    "down": "top/upper center/centered/middle/central bottom",
    "switch": "on/yes/enabled/shown/visible/show off/no/none/disabled/hidden/invisible/hide",
    "case": "uppercase/cap/capital lowercase",
    "serifs": "serif sansserif/san",
    "slant": "italic/oblique upright/roman/regular",
    "transition": "cut dissolve/crossfade/fade wipe",
    "time of day": "day/daytime/daylight/noon night/nighttime/midnight dusk/sunset/dawn/sunrise",
    "orientation": "landscape/horizontal portrait/vertical square",
    "corners": "round/rounded square/squared",
    "camera": "static/locked/still handheld/moving",
    "weight": "bold/heavy regular/normal light/thin",
    "mood": "happy/cheerful/joyful/upbeat sad/somber/sombre/melancholy/gloomy",
    "season": "spring summer autumn/fall winter",
    "distance": "close/closer/near/nearer far/farther/away/distant",
    "channels": "mono stereo",
    "voice": "male/man female/woman",
    "turning": "clockwise anticlockwise/counterclockwise",
    "depth": "front/foreground behind/background",
}
_MEMBERS = {name: [set(each.split("/")) for each in members.split()] for name, members in _FAMILIES.items()}
_NEGATIONS = {"no", "not", "without", "none", "never"}
_HOW_FAR = {"more", "less", "too", "enough", "again", "back", "further"}
_FILLER_WORDS = (
    "a an the it its is be to of in on at by for with and but so as than that this make made keep go back "
    "again please just very much more less bit little lot touch tad slightly somewhat really quite even "
    "still far way too enough about around roughly further overall should must need look feel move moved "
    "shift nudge turn bring use set noticeably clearly considerably significantly slight like before now "
    "hair notch shade side tone color frame second percent px pixel pt db ms sec stop s f x half twice "
    "hand corner aligned "
)
_FILLER = set(_FILLER_WORDS.split())
_CODE = re.compile(r"#[0-9a-f]{3,8}\b|\b\d+ ?[x×] ?\d+\b|\b\d+(?:, ?\d+){2}\b", re.I)
# These targets take a name, so any other name is another value. Words that describe may be paraphrases.
_TAKES_A_NAME = set(
    listed("""font track song music take lut codec background backdrop location text wording copy tagline name
        cta material option""")
)
_DESCRIBES = re.compile(
    r".*(?:ble|ful|ive|ant|ent|ish|ous|ic|al|ed|ing|less|[^aeiou]y|ier)"
    r"|(?:clean|clear|modern|simpl|plain|neat|calm|fun|upbeat|premium|nic|good|bett|blank|fresh|pur)(?:er?)?"
)
_LONGEST_NAME = 4


def stems_in(text: str) -> list[str]:
    joined = re.sub(
        r"(?i)\b(sans|upper|lower|cross|anti|counter|hand)[ -](?=serif|case|fade|clock|held)", r"\1", text
    )
    return [stem(word) for word in words_in(joined)]


@lru_cache(maxsize=4096)
def subject_of(text: str) -> frozenset[str]:
    """Return what a phrase is about, leaving out which way it points and how far."""
    tables = (ADJECTIVES, COMPARATIVES, VERBS, NOUNS, SIDES)
    words = words_in(re.sub(r"\d+", " ", text))
    pointing = {word for word in words if any(word in table for table in tables)}
    for length in (2, 3):
        runs = (words[start : start + length] for start in range(len(words)))
        pointing |= {word for run in runs if any("_".join(run) in table for table in tables) for word in run}
    return frozenset({stem(word) for word in words if word not in pointing} - _FILLER - _NEGATIONS)


def share_a_subject(first: str, second: str, target: str) -> bool:
    """Tell "darker" and "a brighter sky" from "darker text" and "a brighter background"."""
    one, other = (subject_of(text) - subject_of(target) for text in (first, second))
    return one == other or (not (one and other) and len(one | other) <= 2)


def literal_in(text: str) -> str:
    """Return the quoted words or the code, such as #00A86B or 1920x1080, that a value spells out."""
    quoted = [" ".join(words_in(each)) for each in QUOTED.findall(text)]
    codes = [re.sub(r"\s", "", each).replace("×", "x").casefold() for each in _CODE.findall(text)]
    return "|".join(quoted or codes)


def members_in(text: str, family: str) -> set[int]:
    """Return which members of a family a phrase names, by their places in it."""
    words = set(stems_in(text))
    return {place for place, member in enumerate(_MEMBERS[family]) if member & words}


def beside_members(text: str, family: str) -> frozenset[str]:
    return subject_of(text).difference(*_MEMBERS[family])


def same_words(first: str, second: str) -> bool:
    if literal_in(first) and literal_in(second):
        return literal_in(first) == literal_in(second)
    one, other = (
        [word for word in stems_in(text) if word not in ("a", "an", "the")] for text in (first, second)
    )
    return "".join(one) == "".join(other)


def is_negated(text: str) -> bool:
    return bool(_NEGATIONS.intersection(words_in(text)))


def name_one_member(first: str, second: str) -> bool:
    """Return whether both name the same choice, as "red" and "back to crimson" do."""
    return is_negated(first) == is_negated(second) and any(
        members_in(first, family) & members_in(second, family)
        and not beside_members(first, family) | beside_members(second, family)
        for family in _MEMBERS
    )


def words_conflict(first: str, second: str, target: str) -> bool:
    """Return whether two values cannot both hold, as with red and blue, or "a shadow" and "no shadow"."""
    if same_words(first, second):
        return False
    if literal_in(first) and literal_in(second):
        return True
    about = subject_of(target)
    if is_negated(first) != is_negated(second):
        one, other = (set(stems_in(text)) - _FILLER - _NEGATIONS for text in (first, second))
        if one == other and one:
            return True
    for family in _MEMBERS:
        one_choice, other_choice = members_in(first, family), members_in(second, family)
        if family == "switch":
            # These words are everywhere in phrases, so they only count alone.
            is_plain = all(len(set(stems_in(text)) - set(stems_in(target))) == 1 for text in (first, second))
        else:
            rests = {beside_members(text, family) - about for text in (first, second)}
            is_plain = not (is_negated(first) or is_negated(second)) and _are_alike(rests)
        if is_plain and one_choice and other_choice and not one_choice & other_choice:
            return True
    return _are_other_names(first, second, target)


def _are_alike(rests: set[frozenset[str]]) -> bool:
    return len(rests) == 1 or all(len(rest) <= 1 and not (rest and all(rests)) for rest in rests)


def _are_other_names(first: str, second: str, target: str) -> bool:
    if not _TAKES_A_NAME.intersection(stems_in(target.casefold().replace("typeface", "font"))[-1:]):
        return False
    one, other = (set(stems_in(text)) - {"the", "back", "to", "again"} for text in (first, second))
    describes = any(
        word in ADJECTIVES
        or word in COMPARATIVES
        or _DESCRIBES.fullmatch(word)
        or word in _HOW_FAR - {"back", "again"}
        for text in (first, second)
        for word in words_in(text)
    )
    return not describes and max(len(one), len(other)) <= _LONGEST_NAME and not (one <= other or other <= one)


def is_a_state(text: str) -> bool:
    """Return whether a few words say how something is, as "cool" does, and not which way it should go."""
    words = words_in(text)
    if literal_in(text):
        return True
    if not 0 < len(words) <= _LONGEST_NAME:
        return False
    pointing = [word for word in words if word in COMPARATIVES or word in FAULTS or word in _HOW_FAR]
    return not (pointing or (direction_of(text) and not ADJECTIVES.keys() & words))
