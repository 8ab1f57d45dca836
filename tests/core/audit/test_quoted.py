"""Quoted copy against recognised lettering."""

import pytest

from core.audit.findings import all_hold
from core.audit.inventory import Inventory
from core.audit.lettering import lettering_lines
from core.audit.quoted import decide_quoted
from core.media.pixels import Box
from core.models.embedded.messages import Reading
from core.spec.model import SpecField


def decided(statement, *runs, score=0.99, name="field"):
    box = Box(left=0, top=0, right=1, bottom=0.1)
    inventory = Inventory.of(lettering_lines([Reading(text=run, score=score, box=box) for run in runs]))
    claims, rest = decide_quoted(SpecField(name=name, expect=statement), inventory)
    return all_hold(claim.verdict for claim in claims) if claims else None, rest


@pytest.mark.parametrize(
    ("statement", "runs", "verdict"),
    [
        ('the title reads "Night Market"', ["NIGHT MARKET"], "match"),
        ("headline: “Night Market”", ["Night", "Market"], "match"),
        ("the sign says 'Night Market'", ["NightMarket"], "match"),
        ("the title reads Night Market", ["Night Market"], "match"),
        ('the title reads "Night Market"', ["Night Markte"], "mismatch"),
        ('the title reads "Night Market"', ["Midnight Markets"], "mismatch"),
        ('the title reads "Night Market"', [], "mismatch"),
        ('the label says "$4.99"', ["$49.9"], "mismatch"),
        ('the title reads "OPEN", in capitals', ["Open"], "mismatch"),
        ('the sign says "Open" or "Welcome"', ["Welcome"], "match"),
        ('text: "Open" and "Welcome"', ["Welcome"], "mismatch"),
        ('the word "Draft" must not appear', ["DRAFT"], "mismatch"),
        ('no "Draft" or "Proof" text', ["Night Market"], "match"),
        ('the title reads "Ночной рынок"', [], "unverifiable"),
    ],
)
def test_copy_is_compared_letter_for_letter(statement, runs, verdict):
    assert decided(statement, *runs) == (verdict, "")


@pytest.mark.parametrize("run", ["Night Market", "Night Markte"])
def test_doubtful_lettering_decides_nothing(run):
    assert decided('the title reads "Night Market"', run, score=0.6)[0] == "unverifiable"


def test_a_quoted_style_is_not_copy():
    assert decided('a "film noir" look') == (None, 'a "film noir" look')


def test_the_rest_of_a_statement_is_still_checked():
    verdict, rest = decided('a red sign that says "Open"', "Open")
    assert verdict == "match"
    assert "red sign" in rest
