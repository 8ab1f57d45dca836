"""The mark on an answer by eye or an approval that a person carried over from the previous version."""

from datetime import datetime

from pydantic import Field

from core.frozen import Frozen


class CarriedFrom(Frozen):
    """Where an answer or an approval was carried over from, and whose it first was."""

    label: str = Field(description="The version that it was carried from.")
    first_label: str = Field(description="The version on which it was first given.")
    by: str = Field(description="Who first gave it.")
    at: datetime | None = None

    @classmethod
    def of(cls, label: str, by: str, at: datetime | None, earlier: "CarriedFrom | None") -> "CarriedFrom":
        """`earlier` is the mark that it already has, if it had itself been carried to that version."""
        if earlier:
            return earlier.model_copy(update={"label": label})
        return cls(label=label, first_label=label, by=by, at=at)

    @property
    def words(self) -> str:
        where = f" on {self.first_label}" if self.first_label != self.label else ""
        return f"carried over from {self.label}, first given by {self.by}{where}"


def carried_remark(carried: CarriedFrom | None) -> str:
    """Return the sentence that a carried answer or approval is shown with, or "" for any other."""
    return f"It was {carried.words}." if carried else ""
