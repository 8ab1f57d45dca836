"""The barrier: no model gets both the picture and the spec.

A reviewer told to expect three vases tends to see three. The two input types are closed, so
neither can be handed what the other holds.
"""

from typing import Protocol

from core.frozen import Frozen
from core.judges.audit.findings import AuditorReply
from core.judges.audit.inventory import Inventory
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.spec.model import SpecField
from core.task import Task


class ObserverInput(Frozen):
    pixels: Pixels


class AuditorInput(Frozen):
    fields: tuple[SpecField, ...]
    inventory: Inventory


class Observer(Protocol):
    @property
    def identity(self) -> str:
        """Name the models, settings and protocol. Inventories are cached by this and the pixels."""

    def observe(self, seen: ObserverInput, journal: Journal, task: Task) -> Inventory: ...


class Auditor(Protocol):
    def compare(self, given: AuditorInput, journal: Journal, task: Task) -> AuditorReply: ...
