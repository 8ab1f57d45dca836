"""Disputes, which are a merge's conflicts put into words for a person to resolve."""

import json
from dataclasses import dataclass
from datetime import datetime

from core.errors import BadInput
from core.judges.audit.rules import Override, yes_or_no
from core.ledger.acts import named
from core.ledger.entries import Marked, Restored
from core.ledger.model import Fix
from core.ledger.replay import replay
from core.project.conflicts import WRITING, Conflict, Decision, conflicts_in, list_conflicts
from core.project.house import hand_down_in
from core.project.reviews.finishing import answer_in, override_in
from core.project.reviews.ledgers import append_in, entries_in, newest_round
from core.project.reviews.results import review_in
from core.project.revisions import revision_in, save_spec_in
from core.project.shots.details import DETAIL_LABELS
from core.project.shots.listing import natural_order, version_in
from core.project.shots.naming import tell_names_apart
from core.project.shots.rulings import take_back_in
from core.project.shots.setups import ShotSetup
from core.project.storage.events import EventKind, record
from core.project.storage.store import Db, Project
from core.spec.model import Spec, SpecField
from core.spec.words import excerpt

# Conflicts on these topics are resolved by recording the chosen event once more.
_REPEATED: dict[str, EventKind] = {
    "name": "shot renamed",
    "set-up": "shot set up",
    "house spec": "house spec set",
    "decoding": "decode overridden",
    "score": "score overridden",
}


@dataclass(frozen=True)
class DisputeSide:
    by: str
    at: datetime
    said: str


@dataclass(frozen=True)
class Dispute:
    conflict: Conflict
    shot: str  # Empty for the house spec.
    about: str
    sides: tuple[DisputeSide, ...]

    @property
    def title(self) -> str:
        return f"{self.shot}: {self.about}" if self.shot else self.about


def disputes(project: Project) -> list[Dispute]:
    conflicts = list_conflicts(project)
    found = project.read(lambda db: [_dispute_of(db, project, each) for each in conflicts])
    return sorted(found, key=lambda each: natural_order(each.shot))


def resolve_dispute(project: Project, dispute: Dispute, side: int, by: str) -> None:
    """Resolve a dispute in favour of `side`, which counts from 0. The other sides stay in the history."""
    conflict, person = dispute.conflict, named(by)
    if not 0 <= side < len(conflict.sides):
        raise BadInput(f"This conflict has {len(conflict.sides)} sides. Choose one of them.")

    def resolve(db: Db) -> None:
        if conflict not in conflicts_in(db, conflict.shot_id):
            raise BadInput("This conflict has since been resolved or has changed. Look at the list again.")
        _decide_again(db, project, conflict, conflict.sides[side], person)
        tell_names_apart(db)
        hand_down_in(db, project)

    project.write(resolve)


def _decide_again(db: Db, project: Project, conflict: Conflict, chosen: Decision, by: str) -> None:
    shot_id, data = conflict.shot_id or "", chosen.data
    match conflict.topic:
        case "spec":
            save_spec_in(db, project, shot_id, revision_in(db, data["id"]).own, by, anew=True)
        case "removal":
            kind: EventKind = "shot removed" if chosen.kind == "shot removed" else "shot restored"
            record(db, project, kind, shot_id, by)
        case "field" if chosen.kind == "field answered":
            answer_in(db, project, data["review_id"], data["field_id"], data["verdict"], data["frame"], by)
        case "field":
            said = {name: data[name] for name in ("verdict", "wrong", "reason")}
            override = Override(field=_field_name(db, chosen), by=by, **said)
            override_in(db, project, data["review_id"], override)
        case "detail":
            details = {conflict.detail: data["details"][conflict.detail]}
            record(db, project, "shot details set", shot_id, by, details=details)
        case "decision":
            # The chosen side stands in its maker's name, so that nobody comes to sign off their own work.
            for other in (each for each in conflict.sides if each != chosen):
                take_back_in(db, project, shot_id, _ruling_of(other)["version_id"], other.event_id, by)
        case "fix":
            _resolve_fix(db, project, shot_id, chosen, by)
        case topic:
            record(db, project, _REPEATED[topic], conflict.shot_id, by, **data)


def _resolve_fix(db: Db, project: Project, shot_id: str, chosen: Decision, by: str) -> None:
    entry, round = chosen.data["entry"], newest_round(db, shot_id)
    if entry["kind"] in ("dismissed", "intended"):
        record(db, project, "ledger entry", shot_id, by, **chosen.data)
        return
    fix = next(iter(_fixes_of(db, shot_id, chosen)), None)
    if entry["kind"] == "restored" or (fix and (fix.state == "dismissed" or fix.intended)):
        append_in(db, project, shot_id, Restored(round=round, key=entry["key"], by=by))
    reopenable = fix and fix.state in ("fixed", "stale") and not fix.rechecked_by_code
    if entry["kind"] == "marked" or reopenable:
        said = {"mark": entry.get("mark", "still"), "reason": entry.get("reason", "")}
        append_in(db, project, shot_id, Marked(round=round, key=entry["key"], by=by, **said))


def _dispute_of(db: Db, project: Project, conflict: Conflict) -> Dispute:
    query = "select coalesce(max(name), '') from shots where id = ?"
    (shot,) = db.execute(query, (conflict.shot_id,)).fetchone()
    specs = [spec for each in conflict.sides if (spec := _spec_of(db, each))]
    shared = set.intersection(*(set(_lines(spec)) for spec in specs)) if specs else set()
    sides = (
        DisputeSide(each.by or "Someone", each.at, _said(db, conflict, each, shared))
        for each in conflict.sides
    )
    return Dispute(conflict, shot, _about(db, project, conflict), tuple(sides))


def _about(db: Db, project: Project, conflict: Conflict) -> str:
    first = conflict.sides[0]
    match conflict.topic:
        case "removal":
            return "It was removed while someone else worked on it"
        case "score":
            version = version_in(db, project, first.data["version_id"])
            return f"The {first.data['axis']} score of {version.label}"
        case "field":
            version = version_in(db, project, review_in(db, first.data["review_id"]).version_id)
            return f"The verdict on {_field_name(db, first)} in {version.label}"
        case "decoding":
            (name,) = db.execute("select name from media where id = ?", (first.data["id"],)).fetchone()
            return f"How {name} is decoded"
        case "fix":
            fixes = _fixes_of(db, conflict.shot_id or "", first)
            return "The fix" + "".join(f" {each.id} {excerpt(each.target or each.text)}" for each in fixes)
        case "decision":
            return f"The decision on {version_in(db, project, _ruling_of(first)['version_id']).label}"
        case "detail":
            return DETAIL_LABELS[conflict.detail]
        case "set-up":
            return "How it is judged"
        case topic:
            return f"The {topic}"


def _said(db: Db, conflict: Conflict, decision: Decision, shared: set[str]) -> str:
    """Describe one side's decision. For a spec, give only the lines that the sides do not share."""
    data = decision.data
    if spec := _spec_of(db, decision):
        differing = [line for line in _lines(spec) if line not in shared]
        return "\n".join(differing) or "None of the other's changes."
    match decision.kind:
        case "shot removed":
            return "Remove the shot."
        case "version approved" | "retake asked" if conflict.topic == "decision":
            said = "Send it back." if decision.kind == "retake asked" else "Sign it off."
            return f"{said} {_ruling_of(decision)['reason']}".strip()
        case "shot renamed":
            return str(data["name"])
        case "shot details set":
            return str(data["details"][conflict.detail]) or "None."
        case "shot set up":
            setup = ShotSetup.model_validate(data["setup"])
            judges, dials = ", ".join(setup.judges or ("all",)), len(setup.reference_dials)
            counts = f"Masks: {len(setup.masks)}. References on some dials only: {dials}."
            levels = ", ".join(f"{check} {level}" for check, level in setup.checks.items())
            checks = f" Checks: {levels}." if levels else ""
            return f"Judges: {judges}. Kind: {setup.kind or 'none'}. {counts}{checks}"
        case "decode overridden":
            return json.dumps(data["decode"], ensure_ascii=False) if data["decode"] else "As the file says."
        case "score overridden" | "field overridden":
            return f"{data.get('score') or data['verdict']}: {data['reason']}"
        case "field answered":
            return f"By eye: {yes_or_no(data['verdict'])}." if data["verdict"] else "Took the answer back."
        case "ledger entry" if data["entry"]["kind"] not in WRITING:
            word = data["entry"].get("mark", data["entry"]["kind"])
            state = "still open" if word == "still" else word
            return f"It is {state}. {data['entry'].get('reason', '')}".strip()
    return "Keep the shot, with the new work."


def _ruling_of(decision: Decision) -> dict[str, str]:
    return dict(decision.data.get("approval") or decision.data["retake"])


def _spec_of(db: Db, decision: Decision) -> Spec | None:
    if decision.kind == "spec approved":
        return revision_in(db, decision.data["id"]).own
    return Spec.model_validate(decision.data["spec"]) if decision.kind == "house spec set" else None


def _lines(spec: Spec) -> list[str]:
    floor = f"coverage floor: {spec.coverage_floor}"
    return [f"title: {spec.title}", *map(_field_line, spec.fields), *spec.declarations, *spec.notes, floor]


def _field_line(field: SpecField) -> str:
    line = f"{field.name}: {field.expect}" + " (required)" * field.required + " (minor)" * field.minor
    if timing := field.timing:
        moment = timing.seconds or timing.frame
        line += f" ({timing.mode} {moment})" if moment else f" ({timing.mode})"
    return line


def _fixes_of(db: Db, shot_id: str, decision: Decision) -> list[Fix]:
    """Return the fixes and suggestions that a ledger entry is about."""
    ledger = replay(entries_in(db, shot_id))
    return [each for each in (*ledger.fixes, *ledger.offered) if each.key == decision.data["entry"]["key"]]


def _field_name(db: Db, decision: Decision) -> str:
    spec = revision_in(db, review_in(db, decision.data["review_id"]).revision_id).spec
    return next(each.name for each in spec.fields if each.id == decision.data["field_id"])
