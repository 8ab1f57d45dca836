"""The inventory's lines from the line-ups: medium, style, place, time, weather and camera.

A value is sure where the classifier picks it by a clear lead and no other evidence disagrees. It is ruled out
where it trails far behind, is unlike the pick, and no other evidence supports it.
"""

from collections.abc import Collection, Iterator

from core.judges.audit.embedded import things
from core.judges.audit.embedded.lexicon import tokens_of
from core.judges.audit.embedded.observing.figures import CLEAR_LEAD
from core.judges.audit.embedded.observing.interview import SURE, likeliest
from core.judges.audit.embedded.observing.line_ups import IN_THE_RUNNING, behind, grouped, lead_of, line_ups
from core.judges.audit.embedded.observing.notes import InterviewNotes
from core.judges.audit.inventory import InventorySection, Line, RuledOut, Trait

# These are all differences between the classifier's logits.
_LEAD = 3.0
_FAR_BEHIND = 4.0
# A pick that scores under this fits too poorly to be sure of, however far it leads.
_APPLIES = 4.0
# A medium is ruled out by either pair: (the describer's highest probability, the classifier's least gap).
_AGAINST_A_MEDIUM = ((0.1, 2.5), (0.3, 6.0))
# Median brightness, from 0 to 1.
_DARK, _BRIGHT = 0.25, 0.35
# The share of the picture that the largest figure fills.
_FILLS, _SPECK = 0.3, 0.08
# These can fill the edges of a picture with one colour.
_PLAIN_PLACES = (
    "plain backdrop", "tabletop", "layout", "sky", "space", "underwater", "snowfield", "sea", "cave",
)  # fmt: skip


def medium_lines(notes: InterviewNotes) -> Iterator[Line]:
    styles, told = notes.line_ups["style"], notes.survey["medium"]
    members: dict[str, list[str]] = line_ups()["style"]["groups"]
    media = grouped(styles, members)
    value, chance = likeliest(told)
    # Much of the describer's weight goes to answers that were not offered, so a clear lead counts too.
    clear = chance >= min(SURE, max(0.5, CLEAR_LEAD * sorted(told.values())[-2]))
    sure = behind(media, value) <= (IN_THE_RUNNING if clear else 0) and (clear or lead_of(media) >= _LEAD)
    yield _picked("medium", "medium", value, f"The medium is {value}.", sure)
    unseen = [
        medium
        for medium, chance in told.items()
        if any(chance <= most and behind(media, medium) >= gap for most, gap in _AGAINST_A_MEDIUM)
    ]
    yield from _ruled_out("medium", "medium", unseen)
    possible = [style for medium in media if medium not in unseen for style in members[medium]]
    # Styles of one medium are easily confused, so they must trail further.
    close = [style for style in possible if behind(styles, style) < 1.5 * _FAR_BEHIND]
    agreed = [*members[value], "pixel art"] if sure else ["pixel art"]
    yield from _line_up(notes, "medium", "style", agreed=agreed, spoken_for=close)


def setting_lines(notes: InterviewNotes, isolated: bool) -> Iterator[Line]:
    """Yield lines on the place. `isolated` says whether one plain backdrop fills the picture's edges."""
    places = notes.line_ups["place"]
    if isolated:
        unseen = [each for each in places if each not in _PLAIN_PLACES and places[each] < _APPLIES]
        yield from _ruled_out("composition", "place", unseen)
    yield from _line_up(notes, "composition", "place", agreed=places, spoken_for=())
    sides = grouped(places, line_ups()["place"]["groups"])
    value, chance = likeliest(notes.survey["setting"])
    sure = chance >= 0.6 and behind(sides, value) == 0 and lead_of(sides) >= IN_THE_RUNNING
    yield _picked("composition", "setting", value, f"The scene is {value}.", sure)
    # A studio backdrop is neither, so one can be ruled out without the other being sure.
    unseen = [
        each for each in notes.survey["setting"] if each != value and behind(sides, each) >= _FAR_BEHIND
    ]
    yield from _ruled_out("composition", "setting", unseen if chance >= SURE else [])


def camera_lines(notes: InterviewNotes) -> Iterator[Line]:
    yield from _line_up(notes, "composition", "viewpoint", agreed=["overhead"], spoken_for=["level"])
    subjects = [each for each in notes.figures if not each.doubtful]
    largest = max((figure.box.area for figure in subjects), default=0)
    # The classifier calls any single thing a close-up, so the size of the boxes must agree.
    sized = ["close-up"] if largest >= _FILLS else ["wide shot"] if 0 < largest <= _SPECK else []
    possible = sized or notes.line_ups["framing"]
    yield from _line_up(notes, "composition", "framing", agreed=sized, spoken_for=possible)


def time_lines(notes: InterviewNotes, level: float) -> Iterator[Line]:
    """Yield lines on the time of day and the weather. `level` is the picture's median brightness."""
    times, night = notes.line_ups["time"], notes.survey["time"]["night"]
    value = next(iter(times))
    # The describer, the classifier and the pixels all count. At 0.5 the describer cannot tell.
    not_night = night <= 0.5 and behind(times, "night") >= (IN_THE_RUNNING if level >= _BRIGHT else _LEAD)
    not_day = night >= SURE and behind(times, "day") >= IN_THE_RUNNING and level <= _DARK
    surely_day = not_night and night <= 0.35 and level >= _BRIGHT
    agreed = {"day": surely_day, "night": not_day, "sunset": True}[value]
    clear = times[value] >= _APPLIES and lead_of(times) >= (_LEAD if value == "sunset" else IN_THE_RUNNING)
    yield _picked("light", "time", value, f"It is {value}.", agreed and clear)
    not_sunset = agreed and behind(times, "sunset") >= _FAR_BEHIND
    unseen = [each for each, out in (("night", not_night), ("day", not_day), ("sunset", not_sunset)) if out]
    yield from _ruled_out("light", "time", unseen)
    # The classifier calls any bright picture sunny, so weather counts only where the describer is outdoors.
    if notes.survey["setting"]["outdoors"] >= SURE:
        yield from _line_up(notes, "light", "weather", agreed=notes.line_ups["weather"], spoken_for=())


def _line_up(
    notes: InterviewNotes,
    section: InventorySection,
    topic: str,
    *,
    agreed: Collection[str],
    spoken_for: Collection[str],
) -> Iterator[Line]:
    """Yield a topic's pick and what is ruled out. Only `agreed` can be sure; `spoken_for` is never out."""
    scores = notes.line_ups[topic]
    value = next(iter(scores))
    sure = value in agreed and scores[value] >= _APPLIES and lead_of(scores) >= _LEAD
    yield _picked(section, topic, value, f"The {topic} is {value}.", sure)
    running = {each for each in scores if behind(scores, each) < IN_THE_RUNNING}
    alike = {each for group in line_ups()[topic]["alike"] if running & set(group) for each in group}
    said = {token.value for text in notes.said.values() for token in tokens_of(text)}
    unseen = [
        each
        for each in scores
        if behind(scores, each) >= _FAR_BEHIND
        and each not in (*alike, *spoken_for)
        and said.isdisjoint({f"{topic}: {each}", things.singular(each)})
    ]
    yield from _ruled_out(section, topic, unseen)


def _picked(section: InventorySection, topic: str, value: str, text: str, sure: bool) -> Line:
    fact = Trait(topic=topic, value=value)
    return Line(section=section, text=text, source="classifier", uncertain=not sure, fact=fact)


def _ruled_out(section: InventorySection, topic: str, values: list[str]) -> Iterator[Line]:
    if values:
        text = f"The {topic} is none of these: {', '.join(values)}."
        fact = RuledOut(topic=topic, values=tuple(values))
        yield Line(section=section, text=text, source="classifier", fact=fact)
