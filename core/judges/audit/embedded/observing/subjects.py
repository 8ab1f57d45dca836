"""The first section of the inventory: what is there, how many, in what colour, and where.

A line is sure only where two sources agree, or one is clear beyond doubt.
"""

from collections.abc import Iterator, Sequence

from core.judges.audit.embedded import things
from core.judges.audit.embedded.lexicon import values_of
from core.judges.audit.embedded.observing.census import census_lines, is_unseen, main_subject_lines
from core.judges.audit.embedded.observing.figures import SeenFigure
from core.judges.audit.embedded.observing.interview import SURE, likeliest
from core.judges.audit.embedded.observing.line_ups import lead_of
from core.judges.audit.embedded.observing.notes import SOME_OF_IT, InterviewNotes, has_one_colour, phrase_of
from core.judges.audit.embedded.observing.nouns import nouns_in
from core.judges.audit.embedded.paint import NEUTRALS, near_colours
from core.judges.audit.inventory import Line, LineSource, Thing
from core.media.pixels import Box

_NO = 1 - SURE
# Past this, things hide each other and nothing counts them well.
_MOST_COUNTABLE = 8
_CLEARLY_LOCATED = 0.25
# The locator saw nothing at all like a thing that scores under this.
_UNLOCATED = 0.02
_STILL_LIFE_LEAD = 1.5
# A hue that covers this much of the rest of the picture may be the colour of the light.
_CAST = 0.3


def subject_lines(notes: InterviewNotes) -> list[Line]:
    lines = [line for noun in notes.present for line in _noun_lines(noun, notes)]
    lines += _total_lines(notes)
    lines += _told_lines(notes, lines)
    lines += [*main_subject_lines(notes), *census_lines(notes)]
    return sorted(lines, key=lambda line: (line.negative, line.uncertain))


def _place_of(box: Box) -> str:
    x, y = box.centre
    across = "left" if x < 0.36 else "right" if x > 0.64 else ""
    down = "upper" if y < 0.33 else "lower" if y > 0.67 else ""
    return f"{down} {across or 'centre'}".strip()


def _noun_lines(noun: str, notes: InterviewNotes) -> Iterator[Line]:
    chance = notes.present[noun]
    possible = [figure for figure in notes.figures if noun in figure.rivals]
    certain = [figure for figure in possible if figure.certain]
    if not certain or chance < _NO:
        yield _unboxed_line(noun, possible, notes)
        return
    if len(certain) > 1 and _may_be_overcounted(noun, len(certain), notes):
        yield _line(Thing(noun=noun), f"There is at least 1 {noun}.", "detector", chance, chance >= 0.5)
        return
    complete = _all_found(noun, certain, possible, notes)
    believed = chance >= 0.5 or certain[0].score >= 0.97
    yield _found_line(
        Thing(noun=noun), certain, exact=complete and certain == possible, confidence=chance, sure=believed
    )
    if believed and has_one_colour(noun):
        yield from _colour_lines(noun, possible, complete, notes)
        # Elsewhere the describer's answers about surfaces are guesses: it calls a cat matte and plastic.
        if _is_a_still_life(notes):
            yield from _surface_lines(noun, certain, notes)


def _may_be_overcounted(noun: str, boxed: int, notes: InterviewNotes) -> bool:
    """Return whether some of a thing's boxes may hold a look-alike, or a part that is already counted."""
    family = things.family_of(noun)
    boxed_names = [name for figure in notes.figures for name in figure.rivals]
    unboxed_relative = any(
        things.family_of(other) == family
        and things.is_outlined(other)
        and not any(things.overlap(other, name) for name in boxed_names)
        for other in notes.confirmed
    )
    told_fewer = sum(chance for count, chance in notes.counts.get(noun, {}).items() if count < boxed) >= 0.5
    return unboxed_relative or (told_fewer and not _is_a_still_life(notes))


def _is_a_still_life(notes: InterviewNotes) -> bool:
    places = notes.line_ups["place"]
    return next(iter(places)) in ("plain backdrop", "tabletop") and lead_of(places) >= _STILL_LIFE_LEAD


def _all_found(
    noun: str, certain: Sequence[SeenFigure], possible: Sequence[SeenFigure], notes: InterviewNotes
) -> bool:
    """Return whether the figures in `possible` include every one of this thing."""
    if len(possible) > _MOST_COUNTABLE:
        return False
    told = notes.counts.get(noun, {})
    if sum(told.get(count, 0) for count in range(len(certain), len(possible) + 1)) >= 0.5:
        return True
    if notes.detected:
        all_clear = all(figure.score >= 0.95 for figure in possible)
        return all_clear and likeliest(told or {9: 1})[0] <= len(possible) + 1
    return _total_agrees(notes) or all(figure.score >= _CLEARLY_LOCATED for figure in possible)


def _loose_things(notes: InterviewNotes) -> list[SeenFigure]:
    """Return the objects that a person would count in a still life, which leaves out the table."""
    return [each for each in notes.figures if not each.doubtful and each.box.right - each.box.left < 0.9]


def _total_agrees(notes: InterviewNotes) -> bool:
    loose = _loose_things(notes)
    return notes.detected is None and bool(loose) and notes.counts[things.OBJECT].get(len(loose), 0) >= 0.4


def _total_lines(notes: InterviewNotes) -> list[Line]:
    if not _total_agrees(notes):
        return []
    loose = _loose_things(notes)
    chance = notes.counts[things.OBJECT][len(loose)]
    return [_found_line(Thing(noun=things.OBJECT), loose, exact=True, confidence=chance, sure=True)]


def _unboxed_line(noun: str, possible: Sequence[SeenFigure], notes: InterviewNotes) -> Line:
    """Write the line for a thing that has no certain figure, from the describer's answers."""
    chance = notes.present[noun]
    if chance < 0.5:
        # The describer may say "no furniture" of a chair, so a chair that was seen overrules it.
        kinds = [each for each in notes.figures if any(things.is_kind_of(name, noun) for name in each.rivals)]
        sure = (
            chance <= _NO and all(figure.doubtful for figure in kinds) and is_unseen(noun, notes, asked=True)
        )
        return _line(Thing(noun=noun, present=False), f"There is no {noun}.", "describer", 1 - chance, sure)
    # The describer agrees to many absent things, so a "yes" counts only for what it named unprompted.
    sure = chance >= SURE and noun in notes.named and not _is_a_misnomer(noun, notes)
    count, counted = likeliest(notes.counts.get(noun) or {0: 0.0})
    people = [figure for figure in notes.figures if figure.noun == "person"]
    if sure and things.is_kind_of(noun, "person") and counted >= SURE and 0 < count <= len(people):
        boxes = [figure.box for figure in people] if count == len(people) else []
        text = f"{_there_are(count, noun)}."
        return _line(Thing(noun=noun, count=count), text, "describer", counted, True, boxes)
    boxes = [figure.box for figure in possible]
    return _line(Thing(noun=noun), f"There is {things.with_article(noun)}.", "describer", chance, sure, boxes)


def _is_a_misnomer(noun: str, notes: InterviewNotes) -> bool:
    """Return whether the locator looked for this thing and saw nothing like it."""
    best = notes.scanned.best.get(things.canonical(noun))
    return best is not None and best < _UNLOCATED and not things.is_kind_of(noun, "person")


def _colours_of(figure: SeenFigure, notes: InterviewNotes) -> tuple[str | None, set[str]]:
    """Return the colour that a figure surely is, if any, and every colour that it may be."""
    shares, main = figure.paint.colours, figure.paint.main_colour

    def agreed(colour: str) -> float | None:
        return notes.colours.get(f"{colour} {figure.noun}")

    maybe = {colour for colour, share in shares.items() if share >= SOME_OF_IT}
    # Light changes a neutral or a brown, so the describer must confirm it, and near colours stay possible.
    shifty = main in (*NEUTRALS, "brown", "orange")
    if shifty or shares[main] < 0.8:
        maybe |= {colour for colour in near_colours(main) if (agreed(colour) or 0.5) >= 0.5}
    if main not in NEUTRALS and notes.surroundings.get(main, 0) >= _CAST:
        return None, set(values_of("colour"))  # a white robot in a blue street looks blue
    word = agreed(main) or 0
    clear = shares[main] >= 0.8 and (not shifty or word >= 0.5)
    if clear or (shares[main] >= 0.5 and word >= SURE):
        return main, {main, *(colour for colour in maybe if (agreed(colour) or 0.5) >= 0.5)}
    return None, maybe


def _colour_lines(
    noun: str, possible: Sequence[SeenFigure], complete: bool, notes: InterviewNotes
) -> Iterator[Line]:
    painted = [(figure, *_colours_of(figure, notes)) for figure in possible]
    for colour in values_of("colour"):
        thing = Thing(noun=noun, traits=(colour,))
        maybe = [figure for figure, _, colours in painted if colour in colours]
        surely = [figure for figure, main, _ in painted if main == colour and figure.certain]
        if maybe:
            share = min(figure.paint.colours.get(colour, 0) for figure in surely or maybe)
            exact = complete and surely == maybe
            yield _found_line(
                thing, surely or maybe, exact=exact, confidence=share, sure=bool(surely), source="measurement"
            )
        elif complete:
            absent, boxes = thing.model_copy(update={"present": False}), [each.box for each in possible]
            yield _line(absent, f"No {noun} is {colour}.", "measurement", None, True, boxes)


def _surface_lines(noun: str, certain: Sequence[SeenFigure], notes: InterviewNotes) -> Iterator[Line]:
    for figure in certain:
        phrase = phrase_of(figure)
        alike = [each for each in notes.figures if phrase_of(each) == phrase]
        if phrase not in notes.materials or figure is not alike[0]:
            continue
        colour, _ = _colours_of(figure, notes)
        material, made_of = likeliest(notes.materials[phrase])
        finish, finished = _finish_of(alike, notes.finishes[phrase], notes.materials[phrase])
        for trait, chance in ((material, made_of), (finish, finished)):
            # One answer cannot speak for several things that may differ.
            alone = len(alike) == 1
            thing = Thing(noun=noun, traits=(colour, trait) if colour else (trait,))
            text = f"{'The' if alone else 'At least one'} {phrase if colour else noun} is {trait}."
            yield _line(thing, text, "describer", chance, chance >= SURE, [figure.box] if alone else [])


def _finish_of(
    alike: Sequence[SeenFigure], finish: dict[str, float], material: dict[str, float]
) -> tuple[str, float]:
    """Pick shiny or matte. The describer leans to "matte", so the material and the pixels count too."""
    reflects = material["metal"] + material["glass"]
    if any(figure.paint.glints for figure in alike):
        return "shiny", max(finish["shiny"], reflects, 0.5)
    if reflects >= 0.5:
        return "shiny", min(reflects, 0.5 + finish["shiny"])
    return "matte", finish["matte"] / max(sum(finish.values()), 0.5) * (1 - reflects)


def _told_lines(notes: InterviewNotes, lines: Sequence[Line]) -> list[Line]:
    """Write the caption, and what things do and rest on. A line is sure only if all its things are."""
    there = {
        things.canonical(line.fact.noun)
        for line in lines
        if isinstance(line.fact, Thing) and not line.negative and not line.uncertain
    }
    doing = {noun: answer.lower().rstrip(".") for noun, answer in notes.doing.items()}
    told = [f"The {noun} is {act}." for noun, act in doing.items() if act.split(" ")[0].endswith("ing")]
    for noun, answer in notes.support.items():
        told += [f"The {noun} is on the {under}." for under in nouns_in([answer])[:1] if under != noun]
    # The caption may have been cut off in its second sentence.
    whole, stop, cut_off = notes.said["caption"].rpartition(".")
    told.append(whole + stop or cut_off)
    return [
        Line(
            section="subjects",
            text=text,
            source="describer",
            uncertain=not all(things.canonical(noun) in there for noun in nouns_in([text])),
        )
        for text in told
        if text
    ]


def _found_line(
    thing: Thing,
    figures: Sequence[SeenFigure],
    *,
    exact: bool,
    confidence: float,
    sure: bool,
    source: LineSource = "detector",
) -> Line:
    boxes = sorted((figure.box for figure in figures), key=lambda box: box.centre)
    phrase = " ".join([*thing.traits, thing.noun])
    exact = exact and sure
    text = f"{_there_are(len(boxes), phrase, exact)} ({', '.join(map(_place_of, boxes))})."
    counted = thing.model_copy(update={"count": len(boxes) if exact else None, "at_least": len(boxes)})
    return _line(counted, text, source, confidence, sure, boxes)


def _there_are(count: int, phrase: str, exact: bool = True) -> str:
    verb = "is" if count == 1 else "are"
    return f"There {verb} {'' if exact else 'at least '}{things.counted(count, phrase)}"


def _line(
    thing: Thing,
    text: str,
    source: LineSource,
    confidence: float | None,
    sure: bool,
    boxes: Sequence[Box] = (),
) -> Line:
    return Line(
        section="subjects",
        text=text,
        source=source,
        confidence=None if confidence is None else round(confidence, 2),
        uncertain=not sure,
        boxes=tuple(boxes),
        fact=thing,
    )
