"""Who can raise a fix, and how the ledger treats each one's fixes.

People are listed here. Each judge is added when it registers, so the ledger knows no judge by name.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from core.registry import Registry

# The kinds stand in the order in which an artist should take them.
#   field:    a field of the spec. It is checked on every version, and lapses when the field is removed.
#   measured: a fault that code finds. It is fixed once it is no longer found, and may be marked as intended.
#   note:     a person's note. Only a person closes it.
#   opinion:  a model's taste. The model marks it on the next version, and a person may close it too.
FixKind = Literal["field", "measured", "note", "opinion"]


@dataclass(frozen=True)
class FixSource:
    name: str
    kind: FixKind
    label: str = ""  # Shown beside its fixes. A note shows its writer's name instead.
    asker: str = ""  # What a stop line calls it, as in "the judge varies".

    @property
    def order(self) -> int:
        return get_args(FixKind).index(self.kind)


SOURCES: Registry[FixSource] = Registry()
PERSON = SOURCES.add(FixSource("person", "note")).name


def _registered(name: str) -> str:
    if name not in SOURCES:
        raise ValueError(f"no judge is named {name!r}")
    return name


def _judges() -> list[str]:
    return [name for name in SOURCES if name != PERSON]


_Known = Annotated[str, AfterValidator(_registered)]
JudgeName = Annotated[_Known, Field(json_schema_extra=lambda schema: schema.update(enum=[*_judges()]))]
SourceName = Annotated[
    _Known, Field(json_schema_extra=lambda schema: schema.update(enum=[*_judges(), PERSON]))
]
