"""Which targets are one: by their spelling, and by people's merges."""

from core.ledger.values import target_key


class Targets:
    """Built up entry by entry. A target is called what it was first called, or what it was merged into."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}

    def learn(self, written: str) -> None:
        if key := target_key(written):
            self.names.setdefault(key, written.strip())

    def merge(self, target: str, into: str) -> None:
        self.learn(target)
        self.learn(into)
        old, new = self.name(target), self.name(into)
        self.names = {key: new if name == old else name for key, name in self.names.items()}

    def name(self, written: str) -> str:
        """Empty for no target."""
        return self.names.get(target_key(written), "")
