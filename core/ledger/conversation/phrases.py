"""The phrases that are known to ask for nothing. Each pattern must match a whole phrase, in lower case."""

import re
from functools import lru_cache

from core.ledger.feedback.pleasantries import why_needless
from core.ledger.language.directions import direction_of
from core.ledger.language.words.things import is_version, kind_of
from core.ledger.language.words.vocabulary import BYGONE, COLOURS, KINDS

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
_THANKING = (
    rf"{_THANKS}(?: to(?= {_ALL}))?(?: {_ALL})?",
    rf"{_THANKS}(?: {_ALL})? for (?:all )?(?:the|your|this)(?: hard| quick| fast| {_GOOD})? {_EFFORT}",
    r"(?:received )?with thanks|much obliged|you(?:'re| are) (?:a star|stars|the best)|x+|xoxo",
    _REGARDS,
)
_PRAISING = (
    rf"(?:{_IT}(?:{_IS}| all)? )?(?:{_PRAISED})",  # "It looks really good"
    rf"(?:{_IT}{_IS}? )?(?:{_LOOKS})?{_VERY}better(?: than (?:before|yesterday|(?:the )?last \w+))?",
    rf"(?:(?:{_IT}{_IS}|what|such) )?(?:an? )?{_VERY}(?:{_GOOD}|big|huge|massive) {_EFFORT}",  # "Great work"
    rf"{_LOVING} {_IT}",
    # "We're delighted with how it turned out"
    rf"(?:{_WE}(?:{_IS}| was| were)? )?{_VERY}(?:happy|pleased|delighted|thrilled|impressed|chuffed)"
    rf"(?: (?:with|by) (?:{_IT}|how {_IT} (?:looks|turned out|came out)))?",
    rf"(?:you(?:'ve| have)? )?(?:nailed|smashed) it|(?:{_VERY}well|nicely|beautifully) done",
    rf"(?:{_IT}{_IS} )?(?:exactly|just) what {_WE}"
    r" (?:wanted|needed|had in mind|asked for|(?:were|was) after)",
    rf"(?:could not|couldn't) be (?:happier|better)(?: with {_IT})?|can't fault it",
    rf"{_GOOD} to see(?: {_IT})?|keep (?:it up|up the (?:good|great) work)|(?:solid|top) (?:work|job|effort)",
    r"wow+|yay|woo+(?:hoo+)?|oh|ah|ooh|haha+|chef's kiss|(?:c'est )?parfait|perfe[ck]to?",
)
_APPROVING = (
    # "The client has signed it off for delivery"
    rf"(?:{_WE}{_IS}?|{_IT}{_IS}?|)(?: has| have| has been)? ?"
    r"(?:approved?|approves|signed(?: it| this)? off|accepted|finall?ed)"
    rf"(?: (?:on )?{_IT})?(?: (?:for|to) (?:delivery|final|release|air))?",
    # "Happy for this to go to final"
    rf"(?:{_WE}{_IS}? )?(?:happy|ok|okay|good|fine)(?: for {_IT})?"
    r" to (?:approve|proceed|ship|sign(?: it| this)? off|(?:go (?:to )?)?final)",
    rf"(?:(?:{_IT}|{_WE}){_IS}? )?{_VERY}(?:good|ready) (?:to (?:go|ship|deliver|send)|for delivery)",
    # "We have no further notes"
    rf"(?:{_WE}(?: have|'ve got| has) )?(?:no(?: further| more| other)? {_NOTES}"
    r"|nothing (?:to add|to change|further|more|else)(?: to add| to change)?)(?: needed| required| at all)?",
    rf"{_IT}{_IS} (?:a wrap|a keeper|the one|final|exactly (?:it|right))",
    rf"(?:(?:it's )?a yes|nothing|sign-off) {_FOR_US}|{_IT} (?:all )?(?:works|holds up)|works for (?:me|us)",
    r"lgtm|ship it|thumbs up|go ahead|final|(?:don't|wouldn't) change a thing|(?:all|so|so far so) good",
    r"that(?:'s| has)? (?:sorted|fixed|done|did|does) (?:it|the trick)|done|fixed|sorted|that's it",
)
_ACKNOWLEDGING = (
    r"yes+|yeah|yep|\+1|100%|understood|received|makes sense|good to know",
    r"no (?:problem|worries)|you're welcome|on it|will do",
)
_HARMLESS = re.compile("|".join((*_THANKING, *_PRAISING, *_APPROVING, *_ACKNOWLEDGING)))
# These add nothing, but they are no comment by themselves.
PADDING = re.compile(
    rf"and|overall|as (?:always|ever|is|it is)|indeed|in (?:context|the cut)|{_ALL}|{_FOR_US}|@\w+"
)
# Praise and thanks may name what they are for.
_THING = r"(?:the|this|that|these|those) (?:(?:new|updated|revised|final) )?([\w-]+(?: [\w-]+)??)"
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
            # "Love the grade and the music"
            rf"(?:{_LOVING}|(?:{_WE}{_IS}? )?{_VERY}(?:happy|pleased) with) {_THING}(?: and the (\w+))?",
            # "The logo looks great"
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
# A name may follow these.
ADDRESSING = re.compile(rf"(?:{_THANKS}|{_REGARDS})$")
_ANNOUNCING = re.compile(
    r"\b(?:notes?|tweaks?|changes?|things?|points?|requests?|bits?|below|nearly|almost|start"
    r"|other(?:wise)?|apart|rest|else)\b"
)
# Praise for another version, or for one of several choices, asks for that one.
_PREFERRING = re.compile(
    r"\b(?:lov|lik)\w+ (?:v\d|round)|v\d.*better|\b(?:was|were) .*v\d"
    r"|\b(?:first|second|third)\b(?! pass| go)"
    r"|\b(?:option|reference|idea|storyboard|animatic|previs|mock|concept)"
)


@lru_cache(maxsize=1024)
def asks_nothing(phrase: str) -> bool:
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
