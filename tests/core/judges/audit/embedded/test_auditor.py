"""Claims against an inventory."""

import pytest

from core.judges.audit.barrier import AuditorInput
from core.judges.audit.embedded.auditing.auditor import EmbeddedAuditor
from core.judges.audit.embedded.auditing.geometry import related
from core.judges.audit.findings import all_hold
from core.judges.audit.inventory import Census, Inventory, Line, RuledOut, Thing, Trait
from core.media.pixels import Box
from core.models.calls import MemoryJournal
from core.spec.model import SpecField
from core.task import Task


def line(fact, *centres, uncertain=False):
    boxes = tuple(Box(left=x - 0.05, top=0.4, right=x + 0.05, bottom=0.6) for x in centres)
    return Line(section="subjects", text="", source="describer", fact=fact, boxes=boxes, uncertain=uncertain)


STILL_LIFE = Inventory.of(
    [
        line(Thing(noun="vase", count=3), 0.1, 0.25, 0.4),
        line(Thing(noun="vase", traits=("green",), count=2), 0.1, 0.25),
        line(Thing(noun="vase", traits=("blue",), count=1), 0.4),
        line(Thing(noun="vase", traits=("ceramic",))),
        line(Thing(noun="apple", count=1), 0.8),
        line(Thing(noun="apple", traits=("red",), count=1), 0.8),
        line(Thing(noun="book", at_least=2)),
        line(Thing(noun="cat"), uncertain=True),
        line(Thing(noun="person", present=False)),
        line(Census(of="classes", unseen=("dog", "spoon"))),
        line(Trait(topic="medium", value="3D render")),
        line(Trait(topic="place", value="kitchen")).model_copy(update={"source": "classifier"}),
        line(RuledOut(topic="place", values=("beach",))),
        line(RuledOut(topic="colour", values=("purple",))),
        line(RuledOut(topic="palette", values=("purple", "pink"))),
        line(Trait(topic="dominant colour", value="brown")),
        line(Trait(topic="lesser colour", value="green")),
        line(Census(of="lettering")).model_copy(update={"source": "text recognition"}),
    ]
)


def compare(**statements):
    fields = tuple(SpecField(name=name, expect=expect) for name, expect in statements.items())
    given = AuditorInput(fields=fields, inventory=STILL_LIFE)
    return EmbeddedAuditor().compare(given, MemoryJournal(), Task())


VERDICTS = {
    "match": [
        "exactly three vases",
        "two green vases and a blue vase",
        "the rightmost vase is not green",
        "no yellow vases",
        "the apple is red",
        "some fruit",
        "the apple is to the right of the blue vase",
        "the vases are on the left",
        "at least two books",
        "no dogs",
        "no spoons",
        "no dogs under the table",
        "no text",
        "a kitchen",
        "brown and green tones",
        "no women",
        "a vase or a horse",
        "CG, not a photograph",
        "the leftmost vase is green",
        "the middle vase is green",
        "more vases than apples",
        "fewer dogs than books",
        "the apple is not cropped",
    ],
    "mismatch": [
        "four vases",
        "three green vases",
        "all of the vases are green",
        "the apple is blue",
        "the apple is left of the blue vase",
        "exactly one book",
        "a dog",
        "no fruit",
        "a wet dog chasing a ball",
        "on a windswept beach",
        "a purple glow from the doorway",
        "pink and brown tones",
        "a ripe apple on the left",
        "three vases and a dog",
        "a photograph",
        "the rightmost vase is green",
        "fewer vases than apples",
        "more blue vases than apples",
        "the apple is cut off by the frame",
    ],
    "unverifiable": [
        "a horse",
        "no horses",
        "a spoon",
        "the spoon is on the left",
        "some text",
        "a bedroom",
        "a cosy kitchen",
        "green tones",
        "brown and pink tones",
        "no vases on the floor",
        "two vases on a shelf",
        "a free-standing vase",
        "the apple is too red",
        "a cat",
        "no cats",
        "exactly two books",
        "the books are on the left",
        "the apple is shiny",
        "three cracked vases",
        "three vases and a horse",
        "no animals",
        "calm and handmade",
        "the largest vase is green",
        "more books than vases",
        "twice as many green vases as apples",
        "the apple is behind the blue vase",
        "the apple faces right",
        "the apple looks to the right",
        "three vases of different colours",
        "one of the three vases is blue",
        "two green vases and a blue one",
        "as many blue vases as apples",
    ],
}


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [(statement, verdict) for verdict, each in VERDICTS.items() for statement in each],
)
def test_a_statement_is_decided_only_by_what_was_seen(statement, verdict):
    (finding,) = compare(f1=statement).findings
    assert all_hold(claim.verdict for claim in finding.claims) == verdict


def test_a_verdict_cites_its_lines():
    (claim,) = compare(f1="exactly three vases").findings[0].claims
    assert (claim.reading, claim.lines, claim.absence) == ("exactly 3 vases", (1,), False)


def test_a_missing_thing_is_the_cause_of_the_fields_about_it():
    assert compare(f1="the dog is brown", f2="a dog", f3="four vases").cause == "f2"


@pytest.mark.parametrize(("relation", "holds"), [("in front of", True), ("behind", False)])
def test_of_two_things_on_a_floor_the_lower_is_nearer(relation, holds):
    near, far = Box(left=0.1, top=0.5, right=0.3, bottom=0.9), Box(left=0.2, top=0.3, right=0.4, bottom=0.6)
    assert (related(near, relation, far), related(far, relation, near)) == (holds, not holds)


def test_only_the_odd_one_out_is_cited_against_a_statement_about_all():
    (claim,) = compare(glaze="all of the vases are green").findings[0].claims
    assert [each.fact.traits for each in STILL_LIFE.lines if each.number in claim.lines] == [("blue",)]
