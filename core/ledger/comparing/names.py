"""Reduces a target's name to what it means, so that spelling and phrasing do not make another target."""

import re
import unicodedata
from functools import lru_cache

from core.ledger.language.directions import NOUNS, Direction
from core.ledger.language.words.things import WITH_TEXT_ON

_ARTICLES = {"the", "a", "an", "our", "your", "its", "their", "this", "that"}
# Only keys are spelt this way, so a word that is wrongly changed is never seen.
_SPELLINGS = [
    (re.compile(pattern), spelt)
    for pattern, spelt in (
        (r"(col|fav|flav|neighb|harb|behavi|hum|arm|vap|glam|lab|hon)our", r"\1or"),
        (r"(cent|met|theat|lit|fib|lust|spect|calib)re(?=d?$)", r"\1er"),
        (r"centerd$", "centered"),
        (r"centring", "centering"),
        (r"(?<=...)([iy])s(e|ed|er|ing|ation)$", r"\1z\2"),
        (r"(?<=..)ell(ed|ing|er)$", r"el\1"),
        (r"ogue$", "og"),
        ("grey", "gray"),
        ("artefact", "artifact"),
        ("programme$", "program"),
        ("aluminium", "aluminum"),
        ("mould", "mold"),
        ("licence", "license"),
    )
]
_SOUNDS = "music|audio|sound|voice|voiceover|vo|dialog|narration|sfx|mix"
_TEXT_ON_A_THING = tuple(f"{thing}textsize" for thing in WITH_TEXT_ON)
# Qualities that have no more and no less, so that the table of directions does not list them.
_UNORDERED = {"color": "color", "hue": "color", "position": "position", "placement": "position"}
_UNORDERED |= {"location": "position", "font": "font", "typeface": "font", "wording": "wording"}


def words_in(text: str) -> list[str]:
    """Return the words in lower case, without punctuation or possessive endings."""
    folded = re.sub(r"(?<=\w)['’]s\b", "", unicodedata.normalize("NFKC", text).casefold())
    return "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in folded).split()


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return a word in the singular, and in one spelling for British and American English."""
    if len(word) > 3 and not word.endswith(("ss", "us", "is", "lens")):
        word = re.sub(r"(?<=ss|ch|sh|.x)es$|(?<=lens)es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))
    for pattern, spelt in _SPELLINGS:
        word = pattern.sub(spelt, word)
    return word


_MEASURES = {"".join(map(stem, noun.split("_"))): way for noun, way in NOUNS.items()}
# "Blur" is not another word for "sharpness", because more of one is less of the other.
_QUALITIES = {noun: way.quality.replace(" ", "") if way.sign > 0 else noun for noun, way in _MEASURES.items()}
_QUALITIES |= _UNORDERED
_LAST_QUALITY = re.compile(f"({'|'.join(_QUALITIES)})$")


@lru_cache(maxsize=4096)
def target_key(target: str) -> str:
    """Return a key that is equal for all ways to write one target, such as "the size of the titles"."""
    # A point keeps numbers apart, as in "shot 1.1" and "shot 11".
    joined = re.sub(r"(?<=\d) (?=\d)", ".", " ".join(_in_order(target))).replace(" ", "")
    joined = re.sub(rf"^(.*(?:{_SOUNDS}))level$", r"\1volume", joined)
    if joined in ("fontsize", "textsize", "typesize"):
        return "textsize"
    if joined.endswith(_TEXT_ON_A_THING):
        return joined
    return _LAST_QUALITY.sub(lambda found: _QUALITIES[found[1]], joined)


def measure_of(target: str) -> Direction | None:
    """Return the way that a higher number points for this target: bigger for "title size"."""
    return _MEASURES.get("".join(_split(target)[1]))


def quality_of(target: str) -> str:
    """Return what a target changes about its thing, such as "color", or "" if it names only the thing."""
    return _QUALITIES.get("".join(_split(target)[1]), "")


def thing_of(target: str) -> set[str]:
    """Return the words that name a target's thing, such as "title" in "title size"."""
    return set(_split(target)[0])


def _split(target: str) -> tuple[list[str], list[str]]:
    words = _in_order(target)
    start = next((place for place in range(len(words)) if "".join(words[place:]) in _QUALITIES), len(words))
    return words[:start], words[start:]


def _in_order(target: str) -> list[str]:
    """Return the stems without articles, with the thing first and its quality last."""
    parts: list[list[str]] = [[]]
    words = words_in(target)
    for place, word in enumerate(words):
        is_last = place == len(words) - 1
        after_a_quality = bool(parts[-1]) and parts[-1][-1] in _QUALITIES
        if parts[-1] and not is_last and (word == "of" or (word in ("for", "on", "in") and after_a_quality)):
            parts.append([])
        # The "A" of "camera A speed" is a name.
        elif is_last or word not in _ARTICLES or (word == "a" and parts[-1]):
            parts[-1].append(stem(word))
    # "Depth of field" is one name, so only a quality is moved behind its thing.
    if len(parts) > 1 and not _LAST_QUALITY.search("".join(parts[0])) and parts[0][-1] != "level":
        return [word for part in parts for word in ("of", *part)][1:]
    ordered = [word for part in reversed(parts) for word in part]
    if len(ordered) > 1 and ordered[0] in _QUALITIES and not _LAST_QUALITY.search("".join(ordered)):
        return [*ordered[1:], ordered[0]]
    return ordered
