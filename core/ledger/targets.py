"""Which names mean the same target, by their spelling or because a person merged them."""

from core.ledger.comparing.names import target_key


class Targets:
    """The targets of one ledger. Each keeps its first name, unless it is merged into another."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}

    def learn(self, written: str) -> None:
        if key := target_key(written):
            self.names.setdefault(key, written.strip())

    def __copy__(self) -> "Targets":
        copied = Targets()
        copied.names = dict(self.names)
        return copied

    def merge(self, target: str, into: str) -> None:
        self.learn(target)
        self.learn(into)
        old, new = self.name(target), self.name(into)
        if old == new:
            new = into.strip()  # An older record merged two spellings, and chose this one.
        self.names = {key: new if name == old else name for key, name in self.names.items()}

    def own_name(self, written: str) -> str:
        """Return these very words, unless a person has merged their target into another."""
        name = self.name(written)
        return written.strip() if name and target_key(name) == target_key(written) else name

    def name(self, written: str) -> str:
        """Return the name of the target that these words mean, or "" if they name none."""
        return self.names.get(target_key(written), "")
