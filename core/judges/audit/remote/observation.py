"""Turns a large observer's reply into the lines of an inventory."""

import re

from core.judges.audit.inventory import Census, Fact, InventorySection, Lettering, Line, Thing, Trait
from core.judges.audit.remote.remarks import is_doubtful, one_line, remark_lines
from core.judges.audit.remote.replies import MOST_BLOCKS, MOST_SUBJECTS, Observation, Subject
from core.wording import shortened

_CENSUS = (
    "This inventory is complete: it names every being, and every thing that spans a twentieth of the "
    "picture or more. Smaller things are named by kind, where they can be made out."
)
# What a model writes instead of leaving an entry empty.
_NOTHING = re.compile(
    r"\W*(?:|none|n/a|unknown|unclear|(?:none|no [\w ,]+?) (?:found|seen|visible))\W*", re.I
)
_DENIAL = re.compile(
    r"(?:there (?:is|are) )?(?:no|none|nothing)\b(?!.*\b(?:but|except|apart|other than)\b)", re.I
)


def observation_lines(seen: Observation) -> list[Line]:
    medium = _line("medium", "The medium is unclear.", None, sure=False)
    if seen.medium != "unclear":
        medium = _line("medium", f"The picture is a {seen.medium}.", Trait(topic="medium", value=seen.medium))
    return [
        *_subject_lines(seen),
        *remark_lines("composition", [*seen.setting, *seen.composition]),
        *remark_lines("light", seen.light),
        *remark_lines("colour", seen.colours),
        medium,
        *remark_lines("medium", seen.medium_cues),
        *_lettering_lines(seen),
        *_blemishes(seen.watermarks, "watermark", "Watermark: ", "There is no watermark."),
        *_blemishes(
            seen.artefacts, "artefacts", "Generation artefact: ", "There are no generation artefacts."
        ),
    ]


def _subject_lines(seen: Observation) -> list[Line]:
    # An entry given twice is a model looping, not a second set of things.
    subjects = [each for each in dict.fromkeys(seen.subjects) if _word(each.noun)]
    by_noun: dict[str, dict[tuple[str, ...], list[Subject]]] = {}
    for subject in subjects:
        said = (_word(each) for each in (subject.colour, subject.material) if not is_doubtful(each))
        traits = tuple(filter(None, dict.fromkeys(said)))
        by_noun.setdefault(_word(subject.noun), {}).setdefault(traits, []).append(subject)

    lines = []
    for noun, kinds in by_noun.items():
        for traits, entries in kinds.items():
            lines.append(_counted(noun, traits, entries))
            for place, entry in enumerate(entries, 1):
                # Two people of one description need telling apart.
                which = f" no. {place}" if len(entries) > 1 else ""
                name = f"{' '.join((*traits, noun))}{which}{f' ({entry.count})' * (entry.count > 1)}"
                lines += _described(entry, name)
        if list(kinds) != [()]:
            everyone = [entry for entries in kinds.values() for entry in entries]
            # Without traits, a kind's line would read as the total.
            lines = [each for each in lines if not _is_bare(each, noun)]
            lines.append(_counted(noun, (), everyone, " in all"))
    if _word(seen.small_things):
        lines += remark_lines("subjects", [seen.small_things], "Smaller things: ")
    if seen.subjects_complete:
        # A list that loops, or that filled all the room it had, may have been cut short.
        whole = 0 < len(subjects) == len(seen.subjects) != MOST_SUBJECTS
        sure = whole and any(each.sure for each in subjects)
        lines.append(_line("subjects", _CENSUS, Census(of="subjects"), sure=sure))
    return lines


def _described(subject: Subject, name: str) -> list[Line]:
    aspects = {
        "": subject.place,
        ", details": subject.details,
        ", all that shows on it": subject.parts,
        ", pose": subject.pose,
        ", facing and gaze": subject.gaze,
        ", expression": subject.expression,
    }
    return [
        line if subject.sure else line.model_copy(update={"uncertain": True})
        for aspect, said in aspects.items()
        if _word(said)
        for line in remark_lines("subjects", [said], f"The {name}{aspect}: ")
    ]


def _lettering_lines(seen: Observation) -> list[Line]:
    lines = []
    for block in dict.fromkeys(seen.lettering):
        text = one_line(block.text)
        fact = Lettering(text=text, clear=block.legibility == "plain")
        said = f"The observer reads “{text}” ({block.legibility} lettering)."
        lines.append(_line("lettering", said, fact, sure=bool(text) and block.legibility != "partial"))
        about = f"The lettering “{shortened(text, 60)}”: "
        lines += remark_lines("lettering", [block.look], about)
    if seen.lettering_complete and len(seen.lettering) != MOST_BLOCKS:
        said = f"There is no {'other ' if lines else ''}lettering."
        lines.append(_line("lettering", said, Census(of="lettering")))
    return lines


def _counted(noun: str, traits: tuple[str, ...], entries: list[Subject], scope: str = "") -> Line:
    count = sum(each.count for each in entries) if all(each.count for each in entries) else None
    name = " ".join((*traits, noun))
    text = f"{count} × {name}{scope}." if count else f"Present, but not countable: {name}."
    sure = all(each.sure for each in entries) and not is_doubtful(noun)
    return _line("subjects", text, Thing(noun=noun, traits=traits, count=count), sure=sure)


def _is_bare(line: Line, noun: str) -> bool:
    return isinstance(line.fact, Thing) and line.fact.noun == noun and not line.fact.traits


def _blemishes(said: list[str], topic: str, about: str, denial: str) -> list[Line]:
    reported = [each for each in said if _word(each) and not _DENIAL.match(each)]
    found = remark_lines("lettering", reported, about)
    if not found:
        return [_line("lettering", denial, Trait(topic=topic, value="present", holds=False))]
    return [line.model_copy(update={"fact": Trait(topic=topic, value="present")}) for line in found]


def _word(text: str) -> str:
    return "" if _NOTHING.fullmatch(text) else one_line(text).lower()[:80]


def _line(section: InventorySection, text: str, fact: Fact | None, *, sure: bool = True) -> Line:
    return Line(section=section, text=text, source="describer", fact=fact, uncertain=not sure)
