"""Auditing one picture: code first, then the observer and the auditor for whatever is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from core.judges.audit.barrier import Auditor, AuditorInput, Observer, ObserverInput
from core.judges.audit.delivery.decide import Delivery, Settled
from core.judges.audit.findings import AuditorReply, ClaimFinding, Finding, FrameAudit
from core.judges.audit.inventory import Inventory
from core.judges.audit.measured import decide_measured, measurement_lines
from core.judges.audit.quoted import decide_quoted
from core.media.evidence.measurements import Measurements
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.spec.delivery.field_names import is_technical
from core.spec.model import SpecField
from core.spec.words import excerpt, given_name, name_for
from core.task import Task

# The share of the progress bar that observing takes.
_OBSERVING = 0.85


class InventoryCache(Protocol):
    def find(self, picture: str, observer: str) -> Inventory | None: ...

    def keep(self, picture: str, observer: str, inventory: Inventory) -> None: ...


@dataclass(frozen=True)
class Audit:
    """Who is asked in one review, and where their replies are kept."""

    observer: Observer
    auditor: Auditor
    journal: Journal
    cache: InventoryCache

    def picture(
        self,
        fields: Sequence[SpecField],
        pixels: Pixels,
        measurements: Measurements,
        task: Task,
        delivery: Delivery | None = None,
        masked: Pixels | None = None,
    ) -> FrameAudit:
        """`pixels` is the review-size copy, and `masked` is what the observer is shown in its place.

        No model is touched when code can decide every field.
        """
        # Measurements come first, so that their numbers are the same with or without an observation.
        inventory = Inventory.of(measurement_lines(measurements))
        in_code: list[Finding] = []
        open_fields = []
        for field in fields:
            claims, rest = _in_code(field, measurements, inventory, delivery)
            in_code.append(Finding(field=field.name, claims=claims))
            if rest:
                open_fields.append(field.model_copy(update={"expect": rest}))

        if open_fields:
            observed = self._observe(masked or pixels, task.part(0, _OBSERVING))
            inventory = Inventory.of(inventory.lines + observed.lines)
        asked = []
        for field in open_fields:
            claims, rest = decide_quoted(field, inventory)
            in_code.append(Finding(field=field.name, claims=claims))
            if rest:
                asked.append(field.model_copy(update={"expect": rest}))

        reply = AuditorReply()
        if asked:
            given = AuditorInput(fields=tuple(asked), inventory=inventory)
            reply = self.auditor.compare(given, self.journal, task.part(_OBSERVING, 1))
        return FrameAudit(
            picture=pixels.digest,
            inventory=inventory,
            in_code=tuple(finding for finding in in_code if finding.claims),
            asked=tuple(field.name for field in asked),
            reply=reply,
        )

    def _observe(self, pixels: Pixels, task: Task) -> Inventory:
        inventory = self.cache.find(pixels.digest, self.observer.identity)
        if inventory is None:
            inventory = self.observer.observe(ObserverInput(pixels=pixels), self.journal, task)
            self.cache.keep(pixels.digest, self.observer.identity, inventory)
        return inventory


def _in_code(
    field: SpecField, measurements: Measurements, inventory: Inventory, delivery: Delivery | None
) -> tuple[tuple[ClaimFinding, ...], str]:
    """Return what code decides of a field, and what is left for the models."""
    settled = delivery.settle(field) if delivery else Settled((), field.expect)
    if not settled.rest:
        return settled.claims, ""
    name = given_name(field.name, field.expect)
    left = field.model_copy(update={"name": name or name_for(settled.rest), "expect": settled.rest})
    claims, rest = decide_measured(left, measurements, inventory)
    claims = settled.claims + (delivery.blaming_gaps(claims, left, measurements) if delivery else claims)
    if rest and is_technical(name, field.expect):
        why = f"{excerpt(rest)} is not something that code reads from a file, and no model could see it"
        return (*claims, ClaimFinding(reading=rest, observed=why, verdict="unverifiable", about="file")), ""
    return claims, rest
