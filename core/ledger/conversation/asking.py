"""Tells a comment from a request for a change.

Words are a comment only if they can be cut into phrases that are all known to ask for nothing. Whatever is in
doubt is a request, because a request that is taken for a comment is never acted on.
"""

import re
import unicodedata

from core.ledger.conversation.news import names_in_news
from core.ledger.conversation.phrases import ADDRESSING, PADDING, asks_nothing
from core.ledger.entries import Ask
from core.ledger.language.directions import direction_of
from core.ledger.language.words.things import kind_of
from core.ledger.language.words.vocabulary import COLOURS, KINDS

_LONGEST_COMMENT, _LONGEST_PHRASE = 1000, 14  # In characters, and in words.

# A word that begins so is a request and not a name, as in "Thanks, Retime".
_TROUBLE = re.compile(
    r"\w+ing$|re(?:do|ject|take|render|work|time|export|vise|place|grade|light|frame|cut)"
    r"|de(?:noise|lete|spill)|fix|crop|trim|mute|blur|flip|match"
    r"|typo|wrong|broken|bad|glitch|artefact|artifact|flicker|pop|alias"
)
_FRIENDLY_SIGNS = re.compile(
    "[😀😁😃😄😆😊😍😎😘🙂☺🤗🥰🥳🤩🙏🙌👍👏👋👌🤘🤝💪💯🎉🎊🥂🍾🔥❤♥💙💚💛💜🧡🖤💕💖✨⭐🌟✅✔🚀🏆🫶]"
    r"|:(?:\+1|thumbsup|tada|pray|clap|heart|fire|smile|raised_hands|white_check_mark|100):"
    r"|[:;]-?[)D](?!\w)|<3"
)
_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")
_PAUSE = re.compile(r"(?:[,;:!.\n。、！，]|(?<!\S)[-–—]+(?!\S)|[–—])+")
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|@\w+|\+1|100%|&")


def is_a_request(note: Ask) -> bool:
    """Return whether a note is a fix, if its author has not said. A drawing or a target makes it one."""
    is_pointed = note.strokes or note.region or any(each.strip() for each in note.change.values())
    return bool(is_pointed) or asks_for_change(note.text)


def asks_for_change(text: str) -> bool:
    """Return whether words might ask for something. Thanks, praise, approval and news of the job do not."""
    text = _SKIN_TONES.sub("", unicodedata.normalize("NFC", text)).replace("’", "'").strip()
    # Trailing off leaves something unsaid.
    if not text or len(text) > _LONGEST_COMMENT or ".." in text:
        return True
    text = re.sub(r"(?i)^cool\W+(?=thank|cheers)", "", text)  # Anywhere else, it may be about the grade.
    plain, signs = _FRIENDLY_SIGNS.subn(",", text)
    said, before, start = bool(signs), "", 0
    for pause in (*_PAUSE.finditer(plain), None):
        clause = plain[start : pause.start() if pause else None]
        words = clause.replace("&", " and ").split()
        if not all(map(_WORD.fullmatch, words)):
            return True
        # At the start of a sentence, a capital only marks a name if thanks or regards come before it.
        gap = plain[len(plain[:start].rstrip(" ,;:!.\n-–—")) : start]
        may_be_a_name = (said and gap.strip(" ") == ",") or bool(
            ADDRESSING.search(before) and not set(gap) & set(".!")
        )
        if words and not (_is_harmless(words, said, may_be_a_name) or _has_only_news(words)):
            return True
        said, before = said or bool(words), " ".join(words).casefold() or before
        start = pause.end() if pause else start
    return not said


def _has_only_news(words: list[str]) -> bool:
    """News is a clause of its own, since "better" beside "render tonight" would ask for something."""
    for clause in " ".join(words).split(" and "):
        names = names_in_news(clause)
        if not (_is_harmless(clause.split(), False, False) if names is None else all(map(_is_a_name, names))):
            return False
    return True


def _is_harmless(words: list[str], said: bool, may_open_with_a_name: bool) -> bool:
    """Return whether a clause can be cut into harmless phrases. `said` is whether one came before it."""
    reached = {0: said}  # The places that harmless phrases lead to, and whether more than padding has come.
    for start in range(len(words)):
        if start not in reached:
            continue
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            phrase = " ".join(words[start:end]).casefold()
            is_named = end - start == 1 and (start or may_open_with_a_name) and _is_a_name(words[start])
            if asks_nothing(phrase):
                reached[end] = True
            elif PADDING.fullmatch(phrase) or (phrase in ("too", "now", "here") and start and reached[start]):
                reached[end] = reached.get(end, False) or reached[start]
            elif is_named and reached[start]:
                reached[end] = True
    return reached.get(len(words), False)


def _is_a_name(word: str) -> bool:
    plain = word.casefold()
    is_known = (
        KINDS.get(plain, "filler") != "filler"
        or plain in COLOURS
        or kind_of(plain) != "other"
        or direction_of(plain)
    )
    return word[0].isupper() and not word.isupper() and not (is_known or _TROUBLE.match(plain))
