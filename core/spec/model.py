"""The model of a spec, which is a list of named fields that each hold a plain statement."""

from typing import Literal, Self

from pydantic import Field, model_validator

from core.frozen import Frozen

Declaration = Literal["no text", "sound none"]


class Timing(Frozen):
    """When a field must hold in a film. `at` takes either `seconds` or `frame`."""

    mode: Literal["somewhere", "throughout", "at"]
    seconds: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    frame: int | None = None

    @model_validator(mode="after")
    def _only_at_has_a_moment(self) -> Self:
        moments = (self.seconds is not None) + (self.frame is not None)
        if moments != (self.mode == "at"):
            raise ValueError("only 'at' takes a moment, and it needs one time or one frame")
        return self


class SpecField(Frozen):
    name: str = Field(min_length=1)
    expect: str = Field(min_length=1)
    required: bool = False
    minor: bool = False
    # None means `throughout` if the field rules something out, and `somewhere` otherwise.
    timing: Timing | None = None
    # The project assigns this, and keeps it across revisions and renames. It is None until then.
    id: str | None = None


class Spec(Frozen):
    title: str = ""
    fields: tuple[SpecField, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    notes: tuple[str, ...] = ()
    coverage_floor: float = Field(default=0.5, ge=0, le=1)

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        seen: set[str] = set()
        for field in self.fields:
            if field.name.casefold() in seen:
                raise ValueError(f"two fields are named '{field.name}'")
            seen.add(field.name.casefold())
        return self
