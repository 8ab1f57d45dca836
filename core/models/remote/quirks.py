"""What earlier calls have shown about a model, kept so that each thing is found out only once."""

from dataclasses import dataclass, field

from core.models.remote.http.slots import Slots


@dataclass
class ModelQuirks:
    refused: set[str] = field(default_factory=set)  # The optional parameters that it has refused.
    claims_vision: bool = False
    trusted_to_see_until: float = 0.0
    sight_check: Slots = field(default_factory=Slots)
