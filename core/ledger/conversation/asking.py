"""Tells a comment from a request for a change.

Words are a comment only if they can be cut into phrases that are all known to ask for nothing. Whatever is in
doubt is a request, because a request that is taken for a comment is never acted on.
"""

import re
import unicodedata

from core.ledger.conversation.news import names_in_news
from core.ledger.entries import Ask
from core.ledger.feedback.pleasantries import why_needless
from core.ledger.language.directions import direction_of
from core.ledger.language.words.things import is_version, kind_of
from core.ledger.language.words.vocabulary import BYGONE, COLOURS, KINDS

_LONGEST_COMMENT, _LONGEST_PHRASE = 1000, 14  # In characters, and in words.

_VERY = (
    r"(?:(?:really|very|so|much|super|absolutely|all|pretty|truly|just|totally|simply|quite|completely"
    r"|honestly|definitely|now|such|a lot|way|far|even|more than|perfectly|bloody) )*"
)
_GOOD = (
    r"(?:great|good|nice|lovely|amazing|awesome|fantastic|brilliant|beautiful|perfect|excellent|wonderful"
    r"|fab|fabulous|gorgeous|stunning|superb|super|terrific|incredible|outstanding|impressive|marvell?ous"
    r"|splendid|ace|spot on|bang on|fine|ok|okay|top notch|sweet|neat|epic|stellar|magic)"
)
_WE = (
    r"(?:i|we|they|he|she|every(?:one|body)|(?:the |our )?(?:whole )?(?:client|director|team|agency|producer"
    r"|supervisor|legal)s?)(?: here| all)?"
)
_IT = (
    r"(?:it|(?:this|that)(?: one| version| cut| shot| take| round)?|these|everything|all(?: of (?:it|this))?"
    r"|it all|v\d+|the (?:new |latest |final )?(?:one|version|cut|shot|changes|updates?|work|result))"
)
_IS = r"(?:'s|'re|'m| is| are| am)"
_LOOKS = rf"(?:looks?|looking|sounds?|sounding|feels?|works?|working|reads?|came out|turned out) {_VERY}"
_PRAISED = rf"(?:{_LOOKS})?{_VERY}(?:{_GOOD}|beautifully|perfectly|nicely)|{_LOOKS}(?:well|a treat)"
# Without someone who likes it, "like this" says how it should be.
_LOVING = rf"(?:(?:{_WE} )?{_VERY}(?:lov(?:e|es|ed|ing)|liking|adore)|(?:{_WE} {_VERY}|really )likes?)"
_ALL = r"(?:all|both|team|everyone|everybody|folks|guys|gang|people|mate|y'all|you all|you two)"
_FOR_US = (
    r"(?:(?:to|for|by|from|with|on) (?:me|us|here|(?:my|our|this) (?:side|end)|the client|the director))"
)
_THANKS = (
    r"(?:(?:a )?(?:many|huge|big|massive) )?(?:thanks+|thank(?: |-)?(?:you+|u)|thx|thnx|tks|ty|tysm|ta|cheers"
    r"|merci(?: beaucoup)?|danke(?: schön)?|vielen dank|(?:muchas )?gracias|grazie(?: mille)?|obrigad[oa]"
    r"|bedankt|tack|arigato|ありがとう(?:ございます)?|谢谢|감사합니다|спасибо|kudos|congrats|congratulations|bravo)"
    r"(?: (?:(?:ever )?so much|very much|a (?:lot|bunch|million|ton)|(?:once )?again|heaps|loads))*"
)
_EFFORT = r"(?:work|job|stuff|efforts?|one|progress|results?|improvement|turnaround|touch|patience|help)"
_REGARDS = r"(?:(?:kind|best|warm) )?(?:regards|wishes)|all the best|best|sincerely"
_NOTES = r"(?:notes?|comments?|changes?|feedback|issues?|objections?|concerns?|tweaks?|fixes|complaints)"
_HARMLESS = re.compile(
    "|".join(
        (
            rf"{_THANKS}(?: to(?= {_ALL}))?(?: {_ALL})?",
            rf"{_THANKS}(?: {_ALL})? for (?:all )?(?:the|your|this)(?: hard| quick| fast"
            rf"| {_GOOD})? {_EFFORT}",
            rf"(?:{_IT}(?:{_IS}| all)? )?(?:{_PRAISED})",
            rf"(?:{_IT}{_IS}? )?(?:{_LOOKS})?{_VERY}better(?: than (?:before|yesterday|(?:the )?last \w+))?",
            rf"(?:(?:{_IT}{_IS}|what|such) )?(?:an? )?{_VERY}(?:{_GOOD}|big|huge|massive) {_EFFORT}",
            rf"{_LOVING} {_IT}",
            rf"(?:{_WE}(?:{_IS}| was| were)? )?{_VERY}(?:happy|pleased|delighted|thrilled|impressed|chuffed)"
            rf"(?: (?:with|by) (?:{_IT}|how {_IT} (?:looks|turned out|came out)))?",
            rf"(?:{_WE}{_IS}?|{_IT}{_IS}?|)(?: has| have| has been)? ?(?:approved?|approves"
            r"|signed(?: it| this)? off"
            rf"|accepted|finall?ed)(?: (?:on )?{_IT})?(?: (?:for|to) (?:delivery|final|release|air))?",
            rf"(?:{_WE}{_IS}? )?(?:happy|ok|okay|good|fine)(?: for {_IT})? to (?:approve|proceed|ship"
            r"|sign(?: it| this)? off|(?:go (?:to )?)?final)",
            rf"(?:(?:{_IT}|{_WE}){_IS}? )?{_VERY}(?:good|ready) (?:to (?:go|ship|deliver|send)|for delivery)",
            rf"(?:{_WE}(?: have|'ve got| has) )?(?:no(?: further| more| other)? {_NOTES}|nothing (?:to add"
            r"|to change|further|more|else)(?: to add| to change)?)(?: needed| required| at all)?",
            rf"(?:you(?:'ve| have)? )?(?:nailed|smashed) it|(?:{_VERY}well|nicely|beautifully) done",
            rf"{_IT}{_IS} (?:a wrap|a keeper|the one|final|exactly (?:it|right))",
            rf"(?:{_IT}{_IS} )?(?:exactly|just) what {_WE} (?:wanted|needed|had in mind|asked for"
            r"|(?:were|was) after)",
            r"lgtm|ship it|thumbs up|wow+|yay|woo+(?:hoo+)?|yes+|yeah|yep|oh|ah|ooh|haha+",
            r"chef's kiss|\+1|100%|(?:solid|top) (?:work|job|effort)",
            r"go ahead|works for (?:me|us)|no (?:problem|worries)|you're welcome|on it|will do",
            rf"(?:could not|couldn't) be (?:happier|better)(?: with {_IT})?|can't fault it",
            r"(?:don't|wouldn't) change a thing|final|(?:c'est )?parfait|perfe[ck]to?",
            r"keep (?:it up|up the (?:good|great) work)|understood|received|makes sense|good to know|x+|xoxo",
            r"(?:all|so) good|so far so good|you(?:'re| are) (?:a star|stars|the best)|much obliged",
            rf"{_IT} (?:all )?(?:works|holds up)|done|fixed|sorted|that's it",
            r"that(?:'s| has)? (?:sorted|fixed|done|did|does) (?:it|the trick)",
            rf"(?:it's )?a yes {_FOR_US}|(?:nothing|sign-off) {_FOR_US}|(?:received )?with thanks",
            rf"{_GOOD} to see(?: {_IT})?",
            _REGARDS,
        )
    )
)
# These add nothing, but they are no comment by themselves.
_PADDING = re.compile(
    rf"and|overall|as (?:always|ever|is|it is)|indeed|in (?:context|the cut)|{_ALL}|{_FOR_US}|@\w+"
)
# Praise and thanks may name what they are for.
_THING = r"(?:the|this|that|these|those) (?:(?:new|updated|revised|final) )?(?P<thing>[\w-]+(?: [\w-]+)??)"
_ADMIRED = r"(?:lovely|great|beautiful|gorgeous|nice|amazing|stunning|fantastic|brilliant|perfect)"
# With no article, only a word that is known to name a part of a film will do.
_ABOUT_A_PART = (
    re.compile(rf"{_VERY}{_ADMIRED} (\w+)"),
    re.compile(rf"(\w+) (?:(?:is|are) {_VERY}|{_LOOKS})(?:{_ADMIRED}|good|spot on|bang on)"),
)
_ABOUT_A_THING = tuple(
    map(
        re.compile,
        (
            rf"(?:{_LOVING}|(?:{_WE}{_IS}? )?{_VERY}(?:happy"
            rf"|pleased) with) {_THING}(?: and the (?P<other>\w+))?",
            rf"{_THING}(?:{_IS}| (?=look|sound|feel|work|read|came|turned)) ?(?:{_PRAISED})",
            rf"{_THING}(?:{_IS} | {_LOOKS}){_VERY}(?:better|(?:correct|fixed|sorted) now)",
            # Anything but a fault that is gone may be missed.
            r"the (?:flicker|pop|glitch|jitter|banding|typo|arte?i?facts?) (?:is|are|has|have) gone",
            rf"(?:{_VERY}{_GOOD} {_EFFORT}|well done)(?: {_ALL})? (?:on|with) {_THING}",
            rf"{_VERY}(?:nice|lovely|beautiful|gorgeous) (\w+) (?:on|in) {_THING}",
            rf"{_THANKS} for (?:fixing|sorting(?: out)?|updating|changing|addressing) (?:{_THING}|{_IT})",
        ),
    )
)
_ADDRESSING = re.compile(rf"(?:{_THANKS}|{_REGARDS})$")
_ANNOUNCING = re.compile(
    r"\b(?:notes?|tweaks?|changes?|things?|points?|requests?|bits?|below|nearly|almost|start"
    r"|other(?:wise)?|apart|rest|else)\b"
)
# Praise for another version, or for one of several choices, asks for that one.
_PREFERRING = re.compile(
    r"\b(?:lov|lik)\w+ (?:v\d|round)|v\d.*better|\b(?:was|were) .*v\d"
    r"|\b(?:first|second|third)\b(?! pass| go)|\b(?:option|reference|idea|storyboard|animatic"
    r"|previs|mock|concept)"
)
_TROUBLE = re.compile(
    r"\w+ing$|re(?:do|ject|take|render|work|time|export|vise|place|grade|light|frame|cut)"
    r"|de(?:noise|lete|spill)"
    r"|fix|crop|trim|mute|blur|flip|match|typo|wrong|broken|bad|glitch|artefact|artifact|flicker|pop|alias"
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
            _ADDRESSING.search(before) and not set(gap) & set(".!")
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
            if _asks_nothing(phrase):
                reached[end] = True
            elif _PADDING.fullmatch(phrase) or (
                phrase in ("too", "now", "here") and start and reached[start]
            ):
                reached[end] = reached.get(end, False) or reached[start]
            elif is_named and reached[start]:
                reached[end] = True
    return reached.get(len(words), False)


def _asks_nothing(phrase: str) -> bool:
    if _PREFERRING.search(phrase):
        return False
    if _HARMLESS.fullmatch(phrase):
        return True
    for found in filter(None, (pattern.fullmatch(phrase) for pattern in _ABOUT_A_THING)):
        if all(_may_name_a_thing(word) for part in found.groups("") for word in part.split()):
            return True
    if any(kind_of(named[1]) != "other" for each in _ABOUT_A_PART if (named := each.fullmatch(phrase))):
        return True
    # "A few tweaks" can be left out of a mail because the tweaks follow. By itself, it is all that was asked.
    announces = _ANNOUNCING.search(phrase) and not phrase.startswith(("thank", "how are"))
    return not announces and bool(why_needless(phrase))


def _may_name_a_thing(word: str) -> bool:
    """Praise for the old logo, or for a bigger one, is a request."""
    if (
        word in BYGONE
        or word in COLOURS
        or word == "other"
        or word.endswith(("ed", "upright"))
        or is_version(word)
    ):
        return False
    return kind_of(word) != "other" or not (word in KINDS or direction_of(word))


def _is_a_name(word: str) -> bool:
    plain = word.casefold()
    is_known = (
        KINDS.get(plain, "filler") != "filler"
        or plain in COLOURS
        or kind_of(plain) != "other"
        or direction_of(plain)
    )
    return word[0].isupper() and not word.isupper() and not (is_known or _TROUBLE.match(plain))
