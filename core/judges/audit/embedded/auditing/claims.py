"""The plain claims that a statement is read as making, and how each is shown to the artist."""

from dataclasses import dataclass, replace

from core.judges.audit.embedded import things


@dataclass(frozen=True)
class Phrase:
    noun: str
    traits: tuple[str, ...] = ()  # colours, finishes and materials

    def narrowed(self, *traits: str) -> "Phrase":
        return replace(self, traits=tuple(dict.fromkeys(self.traits + traits)))

    def __str__(self) -> str:
        return " ".join([*self.traits, self.noun])


@dataclass(frozen=True)
class Quantity:
    least: int = 1
    most: int | None = None

    def of(self, phrase: Phrase) -> str:
        name = str(phrase)
        if self.most == 0:
            return f"no {name}"
        if self.most is None:
            return f"at least {things.counted(self.least, name)}"
        bound = "exactly" if self.least == self.most else f"{self.least} to" if self.least else "at most"
        return f"{bound} {things.counted(self.most, name)}"


NONE = Quantity(0, 0)


@dataclass(frozen=True)
class Amount:
    phrase: Phrase
    quantity: Quantity = Quantity()

    def __str__(self) -> str:
        return self.quantity.of(self.phrase)


@dataclass(frozen=True)
class Every:
    """A claim that all such things have one of these traits."""

    phrase: Phrase
    traits: tuple[str, ...]
    one: bool = False  # spoken of as "the vase", which among several might mean any

    def __str__(self) -> str:
        return f"{'the' if self.one else 'every'} {self.phrase} is {' or '.join(self.traits)}"


@dataclass(frozen=True)
class Placed:
    """A claim that things are in a part of the picture or, given `other`, in a relation to that."""

    phrase: Phrase
    where: str
    other: Phrase | None
    quantity: Quantity | None  # None is all of them

    def __str__(self) -> str:
        who = self.quantity.of(self.phrase) if self.quantity else f"the {self.phrase}"
        relative_to = f"the {self.other}" if self.other else "of the picture"
        return f"{who}: {self.where} {relative_to}"


@dataclass(frozen=True)
class Compared:
    """A claim that there are more, or fewer, of one thing than of another."""

    phrase: Phrase
    how: str
    other: Phrase

    def __str__(self) -> str:
        these, those = (things.plural(str(each)) for each in (self.phrase, self.other))
        return f"{self.how} {these} than {those}"


@dataclass(frozen=True)
class Ranked:
    """A claim that one thing, such as the leftmost or the largest, has a trait."""

    phrase: Phrase
    rank: str
    trait: str

    def __str__(self) -> str:
        return f"the {self.rank} {self.phrase} is {self.trait}"


@dataclass(frozen=True)
class SceneClaim:
    topic: str
    value: str

    def __str__(self) -> str:
        return self.topic if self.value == "present" else f"{self.topic}: {self.value}"


@dataclass(frozen=True)
class Palette:
    """A claim that these are the picture's main colours."""

    colours: tuple[str, ...]

    def __str__(self) -> str:
        return f"palette: {', '.join(self.colours)}"


@dataclass(frozen=True)
class Coloured:
    """A claim that something has this colour. The pixels can refute it even if the thing is unknown."""

    colour: str

    def __str__(self) -> str:
        return f"something {self.colour}"


@dataclass(frozen=True)
class Unread:
    """Words that code cannot account for, which are left to a person."""

    text: str

    def __str__(self) -> str:
        return f"“{self.text}”"


@dataclass(frozen=True)
class Narrowed:
    """An absence that unread words narrow, as in "no trees on the hill". It holds if there is none at all."""

    text: str
    phrase: Phrase

    def __str__(self) -> str:
        return f"“{self.text}”"


@dataclass(frozen=True)
class Not:
    claim: "Claim"

    def __str__(self) -> str:
        absent = isinstance(self.claim, SceneClaim) and self.claim.value == "present"
        if isinstance(self.claim, Coloured):
            return f"nothing {self.claim.colour}"
        return f"no {self.claim}" if absent else f"not ({self.claim})"


@dataclass(frozen=True)
class Either:
    options: tuple["Claim", ...]

    def __str__(self) -> str:
        return ", or ".join(map(str, self.options))


_AboutThings = Amount | Every | Placed | Compared | Ranked | Narrowed
Claim = _AboutThings | SceneClaim | Palette | Coloured | Unread | Not | Either
