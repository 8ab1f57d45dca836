"""The inventory's lines on the things that no search found, and on the main subject."""

from collections.abc import Iterator

from core.judges.audit.embedded import things
from core.judges.audit.embedded.observing.interview import SURE, likeliest
from core.judges.audit.embedded.observing.line_ups import IN_THE_RUNNING, THING, behind, lead_of
from core.judges.audit.embedded.observing.notes import InterviewNotes
from core.judges.audit.inventory import Census, Line, Thing

# Scores under which a model saw nothing of a thing.
_UNLOCATED = 0.035
_UNDETECTED = 0.1
# These are differences between the classifier's logits. Less is needed once the describer has said "no".
_UNCLASSIFIED, _UNCLASSIFIED_IF_DENIED = 7.0, 3.0
_MATERIAL_LEAD = 3.0


def is_unseen(noun: str, notes: InterviewNotes, *, asked: bool = False) -> bool:
    """Return whether the classifier sees nothing that could go by this name."""
    scores = notes.line_ups[THING]
    gaps = [behind(scores, name) for name in scores if things.overlap(name, noun)]
    return bool(gaps) and min(gaps) >= (_UNCLASSIFIED_IF_DENIED if asked else _UNCLASSIFIED)


def census_lines(notes: InterviewNotes) -> Iterator[Line]:
    """Yield a line of the things that at least two models missed. One model's miss proves nothing."""
    asked = {things.canonical(noun) for noun in notes.present}
    seen = [noun for noun, chance in notes.present.items() if chance > 1 - SURE]
    # The locator confuses relatives, so finding no wolf means nothing if there is a dog.
    families = {things.family_of(noun) for noun in seen}
    detected = notes.detected.best if notes.detected and notes.survey["medium"]["photograph"] >= 0.5 else {}
    by_detector = {things.canonical(name): best < _UNDETECTED for name, best in detected.items()}

    def missed(name: str) -> bool:
        unlocated = notes.scanned.best[name] < _UNLOCATED
        if name in by_detector:
            return by_detector[name] and (unlocated or is_unseen(name, notes))
        return unlocated and things.family_of(name) not in families and is_unseen(name, notes)

    if unseen := tuple(name for name in notes.scanned.best if name not in asked and missed(name)):
        text = f"Two searches saw none of these, though a small one could be missed: {', '.join(unseen)}."
        yield Line(section="subjects", text=text, source="detector", fact=Census(of="classes", unseen=unseen))


def main_subject_lines(notes: InterviewNotes) -> Iterator[Line]:
    """Yield the describer's first noun, and then its material, where the classifier agrees."""
    scores = notes.line_ups[THING]
    noun = next(iter(notes.named), "")
    name = things.canonical(noun)
    if name not in scores or behind(scores, name) > IN_THE_RUNNING or notes.present[noun] < SURE:
        return
    text = f"The main subject is {things.with_article(noun)}."
    yield Line(section="subjects", text=text, source="classifier", fact=Thing(noun=noun))
    materials = notes.line_ups["material"]
    material = next(iter(materials))
    told = {
        likeliest(chances)[0] for phrase, chances in notes.materials.items() if phrase.endswith(f" {noun}")
    }
    if told == {material} and lead_of(materials) >= _MATERIAL_LEAD and not things.is_alive(noun):
        fact = Thing(noun=noun, traits=(material,))
        yield Line(section="subjects", text=f"The {noun} is {material}.", source="classifier", fact=fact)
