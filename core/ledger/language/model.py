"""What is read from a clause, and from a whole message."""

from dataclasses import dataclass

from core.ledger.language.words.quantities import QUALITY_OF_UNIT, WrittenNumber


@dataclass
class Wish:
    """What a clause wants, before it is known of which thing."""

    quality: str = ""  # It is empty if only the thing can say, as for "turn it down".
    sign: int = 0
    now: WrittenNumber | None = None
    to: WrittenNumber | str | None = None
    by: WrittenNumber | None = None
    loose: WrittenNumber | None = None  # A number that may be either of those two, as in "say 10%".
    trait: str = ""  # An adjective that is in no table, as in "less bouncy". Its quality is "amount".
    goes_back: bool = False
    overshot: bool = False  # It goes back, but not to any value: "you overdid it".

    @property
    def asks(self) -> bool:
        return bool(self.sign or self.to or self.by or self.loose or self.goes_back)

    @property
    def number(self) -> WrittenNumber | None:
        return next(
            (each for each in (self.to, self.by, self.loose, self.now) if isinstance(each, WrittenNumber)),
            None,
        )

    @property
    def quality_of_unit(self) -> str:
        return QUALITY_OF_UNIT.get(self.number.unit, "") if self.number else ""


@dataclass(frozen=True)
class ChangeRequest:
    target: str  # It is empty if the words leave the thing in doubt.
    direction: str
    now: str
    wanted: str
    clause: str  # The words that it was read from.
    only_complains: bool = False  # It says what is wrong, and not what to do.
