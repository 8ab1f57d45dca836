"""The everyday words for each fault that code finds. Every pattern is matched against a whole phrase."""

FaultName = tuple[str, str]  # A target, and one of its causes or "" for all of them.

_SOUND = r"(?:audio|sound|mix|soundtrack)"
_DROPPED = r"(?:dropped|skipped|lost)"
_REPEATED = r"(?:repeat(?:ed|ing)?|duplicated?|doubled?|duped?)"
_LETTERING = (
    r"(?:on ?screen )?(?:text|titles?|lettering|type|copy|captions?|subtitles?|supers?|lower thirds?|legals?)"
)
_SAFE = (
    r"(?:the )?(?:90% )?(?:(?:title|text|graphics|caption) safe(?: area| zone| margins?)?"
    r"|safe (?:title(?: area)?|area|zone|margins?))(?: 90%)?"
)
_LEVELS = r"(?:(?:video|picture|luma|signal) )?(?:levels?|luma|colou?rs?|range)"

_REPEATS, _SKIPS, _GAPS = ("repeated frames", ""), ("skipped frames", ""), ("missing frames", "")
_BLOWN, _CRUSHED = ("clipped picture", "blown"), ("clipped picture", "crushed")
_ILLEGAL, _OUTSIDE = ("clipped picture", "illegal"), ("unsafe lettering", "outside title safe")
_SMALL, _FAINT, _BRIEF = (("unsafe lettering", f"too {each}") for each in ("small", "faint", "brief"))

# What may follow "no".
FAULTS: dict[str, tuple[FaultName, ...]] = {
    rf"{_REPEATED} frames?|frame (?:repeats?|duplicat(?:es|ions?))": (_REPEATS,),
    rf"{_DROPPED} frames?|frame (?:drops?|skips?|skipping)": (_SKIPS, _GAPS),
    r"stutter(?:s|ing)?|hitch(?:es|ing)?": (_REPEATS, _SKIPS),
    r"(?:stray|orphan(?:ed)?|left ?over) (?:frames?|shots?)": (("stray shots", ""), ("flashes", "")),
    r"missing frames?|frames? missing|frame gaps?|gaps in the (?:sequence|frame range)": (_GAPS,),
    r"(?:black|blank) frames?|black flash(?:es)?": (("black frames", ""),),
    r"(?:frozen|freeze|stuck) frames?|freezes|frame freezes?": (("frozen frames", ""),),
    r"(?:nan|inf|infinite)s?(?: pixels?| values?)?": (("NaN pixels", ""),),
    r"pops?|popping|(?:dropped|missing|black) (?:buckets?|tiles?)|glitch frames?": (("pops", ""),),
    r"flash(?:es)?|(?:flash|white) frames?": (("flashes", ""),),
    r"(?:(?:brightness|exposure|luma|luminance|temporal|gi|light(?:ing)?) )?flicker(?:s|ing)?": (
        ("flicker", ""),
    ),
    r"(?:colou?r|grade) (?:jumps?|shifts?|pops?)|jumps? in (?:the )?(?:colou?r|grade)": (
        ("colour jumps", ""),
    ),
    r"(?:photosensitive|harmful|seizure inducing|pse) (?:flashing|flashes|triggers?|risks?|failures?)"
    r"|flashing(?: images| imagery)?|strobing": (("photosensitive flashing", ""),),
    r"firefl(?:y|ies)|hot pixels?": (("fireflies", ""),),
    r"(?:noisy|grainy) frames?|(?:noise|grain) (?:spikes?|jumps?|pops?)|(?:sampling )?noise": (
        ("noise", ""),
    ),
    r"(?:soft|blurry|blurred|out of focus) frames?|focus pops?": (("soft frames", ""),),
    r"(?:colou?r |gradient )?banding|posteri[sz]ation|contouring|banded gradients?": (("banding", ""),),
    r"(?:missing|broken|unlinked) (?:textures?|materials?|shaders?)|textures? missing"
    r"|(?:magenta|pink) (?:placeholder|error) textures?": (("missing textures", ""),),
    r"black (?:bars?|edges?|borders?|strips?)|blanking": (("black edges", ""),),
    r"(?:letter|pillar|window) ?box(?:ing|ed|es)?(?: bars)?": (("black edges", "bars"),),
    r"clipped (?:picture|levels|video)|(?:picture|video|level) clipping": (("clipped picture", ""),),
    r"(?:clipped|blown(?: out)?|burnt out) (?:highlights|whites)|highlight clipping": (_BLOWN,),
    r"(?:crushed|clipped) (?:blacks|shadows)|black crush": (_CRUSHED,),
    rf"(?:illegal|out of range) {_LEVELS}|super ?(?:whites?|blacks?)|sub ?blacks?": (_ILLEGAL,),
    r"(?:alpha|matte) (?:fring(?:es?|ing)|halos?)|matte lines?"
    r"|(?:double )?premult(?:iplication)?(?: errors?| issues?| fringes?)|double premult(?:iplication)?": (
        ("alpha fringes", ""),
    ),
    rf"unsafe {_LETTERING}": (("unsafe lettering", ""),),
    rf"(?:unreadable|illegible) {_LETTERING}": (_SMALL, _FAINT, _BRIEF),
    rf"{_LETTERING} (?:outside|beyond|out)(?: of)? {_SAFE}|title safe violations?": (_OUTSIDE,),
    rf"(?:silent|dead|empty|muted?) (?:{_SOUND} )?channels?": (("silent channel", ""),),
    rf"(?:{_SOUND} )?drop ?outs?|{_SOUND} gaps?|(?:gaps|drop ?outs) in the {_SOUND}": (
        ("sound dropouts", ""),
    ),
    rf"(?:{_SOUND} )?phase (?:issues?|problems?|errors?|cancellation|inversion)"
    rf"|(?:{_SOUND}|channels) out of phase|out of phase (?:{_SOUND}|channels)": (("sound out of phase", ""),),
    rf"clipped {_SOUND}|{_SOUND} clipping|clipping (?:in|on) the {_SOUND}": (("clipped sound", ""),),
}

# What rules a fault out with no "no". Each is matched after words such as "must be" have been taken out.
VIRTUES: dict[str, tuple[FaultName, ...]] = {
    rf"(?:{_LETTERING} (?:plus \w+ )?)?(?:inside|within|in|respects?|observes?)(?: of)? {_SAFE}"
    rf"|(?:{_LETTERING} )?title safe(?: {_LETTERING}(?: inside| within)?)?": (_OUTSIDE,),
    rf"(?:broadcast )?legal {_LEVELS.replace('|range', '')}|{_LEVELS} (?:broadcast )?(?:legal|safe)"
    rf"|broadcast (?:safe|legal)(?: {_LEVELS})?|(?:{_LEVELS} )?within legal (?:range|limits|levels)": (
        _ILLEGAL,
    ),
    rf"{_LETTERING} (?:large|big) enough to read": (_SMALL,),
    rf"{_LETTERING} (?:on screen |held |up )?long enough to read": (_BRIEF,),
    r"(?:steady|stable|constant|consistent) (?:brightness|exposure)": (("flicker", ""),),
    r"banding free gradients?": (("banding", ""),),
    r"(?:steady|stable|constant|consistent) (?:grain|noise)": (("noise", ""),),
    r"(?:pse|photosensitiv(?:e|ity)|epilepsy) safe": (("photosensitive flashing", ""),),
    r"(?:clean|correctly premultiplied) (?:alpha|matte)(?: edges)?": (("alpha fringes", ""),),
    r"textures (?:loaded|linked|resolved)": (("missing textures", ""),),
    r"(?:frames present|complete (?:sequence|frame range))": (_GAPS,),
    rf"(?:{_SOUND}|channels|stereo) in phase|(?:{_SOUND} )?mono compatible": (("sound out of phase", ""),),
    rf"{_SOUND} (?:on|in) (?:both|every) channels?": (("silent channel", ""),),
    rf"{_SOUND} (?:(?:the )?same (?:length|duration) as|as long as|(?:length|duration) match(?:es)?)"
    r" (?:the )?(?:picture|video)(?: length| duration)?": (("sound length", ""),),
}
