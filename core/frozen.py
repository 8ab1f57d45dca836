"""The base class of the values that rules work on."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """An immutable pydantic model that refuses any field it does not declare."""

    model_config = ConfigDict(frozen=True, extra="forbid")
