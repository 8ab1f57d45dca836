"""The base of every value that rules work on."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """Immutable, and closed: a type cannot be made to carry what it does not declare."""

    model_config = ConfigDict(frozen=True, extra="forbid")
