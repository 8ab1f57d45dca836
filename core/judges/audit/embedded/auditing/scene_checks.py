"""Checks claims about the picture as a whole against an inventory's lines."""

from collections.abc import Sequence

from core.judges.audit.embedded.auditing.claims import Palette, SceneClaim
from core.judges.audit.embedded.paint import NEUTRALS, near_colours
from core.judges.audit.findings import Verdict
from core.judges.audit.inventory import Census, Lettering, Line, RuledOut, Trait

_ILLUSTRATIONS = {"painting", "drawing", "vector illustration"}
# Words that cover several of the values that an observer gives.
_BROADER = {"illustration": _ILLUSTRATIONS, "evening": {"sunset", "night"}}


def check_scene(claim: SceneClaim, lines: Sequence[Line]) -> tuple[Verdict, list[Line]]:
    if claim.topic == "lettering":
        return _check_lettering(lines)
    wanted = _BROADER.get(claim.value, {claim.value})
    near = near_colours(claim.value) | (_ILLUSTRATIONS if wanted <= _ILLUSTRATIONS else set())
    picked = [(line, fact) for line, fact in _traits(lines, claim.topic) if fact.holds]
    sure = [(line, fact) for line, fact in picked if not line.uncertain]
    # Deep night is no evening, but the two are too alike for one to rule the other out.
    proofs = {"sunset"} if claim.value == "evening" else wanted
    if found := [line for line, fact in sure if fact.value in proofs]:
        return "match", found
    # A picture can fairly have several of a line-up's values, so the classifier's pick excludes no other.
    if others := [line for line, fact in sure if fact.value not in near and line.source != "classifier"]:
        return "mismatch", others
    denials = {value: line for line in lines for value in _denied_by(line, claim.topic)}
    if wanted <= denials.keys() and not any(fact.value in near for _, fact in picked):
        return "mismatch", [*(line for line, _ in sure), *dict.fromkeys(denials[value] for value in wanted)]
    return "unverifiable", [line for line, _ in picked]


def check_palette(claim: Palette, lines: Sequence[Line]) -> tuple[Verdict, list[Line]]:
    """Check a list of colours. Later ones are often accents, so only a missing first one is a mismatch."""
    verdict, lacking = check_scene(SceneClaim("palette", claim.colours[0]), lines)
    if verdict == "mismatch":
        return verdict, lacking
    dominant, lesser = (_traits(lines, f"{rank} colour") for rank in ("dominant", "lesser"))
    allowed = {*NEUTRALS, *claim.colours, *(near for each in claim.colours for near in near_colours(each))}
    all_there = set(claim.colours) <= {fact.value for _, fact in (*dominant, *lesser)}
    nothing_else = all(fact.value in allowed for _, fact in (*dominant, *lesser))
    leads = any(fact.value in claim.colours for _, fact in dominant)
    cited = [line for line, _ in (*dominant, *lesser)]
    return "match" if all_there and nothing_else and leads else "unverifiable", cited


def check_no_lettering(lines: Sequence[Line]) -> tuple[Verdict, list[Line]]:
    """Check for no lettering. One reader's search is enough, unless either saw something like letters."""
    verdict, cited = _check_lettering(lines)
    if verdict == "match":
        return "mismatch", cited
    searched = cited and all(isinstance(line.fact, Census) for line in cited)
    return "match" if searched else "unverifiable", cited


def _traits(lines: Sequence[Line], topic: str) -> list[tuple[Line, Trait]]:
    return [(line, line.fact) for line in lines if isinstance(line.fact, Trait) and line.fact.topic == topic]


def _denied_by(line: Line, topic: str) -> tuple[str, ...]:
    match line.fact:
        case RuledOut(values=values) if line.fact.topic == topic and not line.uncertain:
            return values
        case Trait(holds=False, value=value) if line.fact.topic == topic and not line.uncertain:
            return (value,)
    return ()


def _check_lettering(lines: Sequence[Line]) -> tuple[Verdict, list[Line]]:
    """Check for lettering. Text recognition can miss a title, so only the observer can say there is none."""
    runs = [line for line in lines if isinstance(line.fact, Lettering)]
    if runs:
        sure = [line for line in runs if not line.uncertain]
        return "match" if sure else "unverifiable", sure or runs
    censuses = [line for line in lines if line.fact == Census(of="lettering")]
    vouched = any(line.source != "text recognition" for line in censuses)
    return "mismatch" if vouched else "unverifiable", censuses
