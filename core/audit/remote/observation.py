"""What a remote observer replies, and the inventory lines that it becomes."""

import re
from collections import defaultdict
from typing import Literal

from pydantic import Field

from core.audit.inventory import Census, Fact, Line, Section, Thing, Trait
from core.audit.remote.wording import is_doubtful, one_line, remarks
from core.models.remote.schema import Reply

Medium = Literal["photograph", "3D render", "painting", "drawing", "vector illustration", "unclear"]

# A list that should have been left empty.
_NOTHING = re.compile(
    r"\W*(?:|none|n/a|unknown|unclear|(?:none|no [\w ,]+?) (?:found|seen|visible))\W*", re.I
)
_DENIAL = re.compile(
    r"(?:there (?:is|are) )?(?:no|none|nothing)\b(?!.*\b(?:but|except|apart|other than)\b)", re.I
)


class Subject(Reply):
    colour: str
    count: int = Field(ge=0)  # 0 where they cannot be counted
    details: str
    material: str
    noun: str
    place: str
    sure: bool


class Observation(Reply):
    artefacts: list[str]
    colours: list[str]
    composition: list[str]
    lettering: list[str]
    light: list[str]
    medium: Medium
    medium_cues: list[str]
    subjects: list[Subject]
    subjects_complete: bool
    watermarks: list[str]


class Remarks(Reply):
    remarks: list[str]


def observation_lines(seen: Observation) -> list[Line]:
    """The six sections, in the protocol's order."""
    medium = _line("medium", "The medium is unclear.", None, sure=False)
    if seen.medium != "unclear":
        medium = _line("medium", f"The picture is a {seen.medium}.", Trait(topic="medium", value=seen.medium))
    return [
        *_subject_lines(seen),
        *remarks("composition", seen.composition),
        *remarks("light", seen.light),
        *remarks("colour", seen.colours),
        medium,
        *remarks("medium", seen.medium_cues),
        *remarks("lettering", seen.lettering),
        *_blemishes(seen.watermarks, "watermark", "Watermark: ", "There is no watermark."),
        *_blemishes(
            seen.artefacts, "artefacts", "Generation artefact: ", "There are no generation artefacts."
        ),
    ]


def _subject_lines(seen: Observation) -> list[Line]:
    # An entry given twice is a model looping, not a second set of things.
    subjects = [each for each in dict.fromkeys(seen.subjects) if _word(each.noun)]
    by_noun: defaultdict[str, defaultdict[tuple[str, ...], list[Subject]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for subject in subjects:
        said = dict.fromkeys(
            _word(each) for each in (subject.colour, subject.material) if not is_doubtful(each)
        )
        by_noun[_word(subject.noun)][tuple(filter(None, said))].append(subject)

    lines = []
    for noun, kinds in by_noun.items():
        for traits, entries in kinds.items():
            lines.append(_counted(noun, traits, entries))
            for entry in entries:
                about = f"The {' '.join((*traits, noun))}{f' ({entry.count})' * (entry.count > 1)}: "
                described = remarks("subjects", [entry.place, entry.details], about)
                lines += [
                    each if entry.sure else each.model_copy(update={"uncertain": True}) for each in described
                ]
        if list(kinds) != [()]:
            everyone = [entry for entries in kinds.values() for entry in entries]
            # Without traits, a kind's line would read as the total.
            lines = [each for each in lines if not _is_bare(each, noun)]
            lines.append(_counted(noun, (), everyone, " in all"))
    if seen.subjects_complete:
        sure = all(each.sure for each in subjects) and len(subjects) == len(seen.subjects) > 0
        lines.append(
            _line("subjects", "This list of subjects is complete.", Census(of="subjects"), sure=sure)
        )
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
    found = remarks("lettering", [each for each in said if _word(each) and not _DENIAL.match(each)], about)
    if not found:
        return [_line("lettering", denial, Trait(topic=topic, value="present", holds=False))]
    return [line.model_copy(update={"fact": Trait(topic=topic, value="present")}) for line in found]


def _word(text: str) -> str:
    return "" if _NOTHING.fullmatch(text) else one_line(text).lower()[:80]


def _line(section: Section, text: str, fact: Fact | None, *, sure: bool = True) -> Line:
    return Line(section=section, text=text, source="describer", fact=fact, uncertain=not sure)
