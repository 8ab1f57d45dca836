"""A table that modules add themselves to. Judges, providers and export formats each have one."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from typing import Protocol, TypeVar


class Registered(Protocol):
    @property
    def name(self) -> str:
        """The name that project files, settings and the command line use for it."""

    @property
    def order(self) -> int:
        """Its place in every list. Lower numbers come first."""


_Member = TypeVar("_Member", bound=Registered)


class Registry(Mapping[str, _Member]):
    """Maps names to members, and lists them by their `order`."""

    def __init__(self) -> None:
        self._members: dict[str, _Member] = {}

    def add(self, member: _Member) -> _Member:
        """Register a member and return it. Its name must not be taken."""
        if member.name in self._members:
            raise ValueError(f"The name {member.name!r} is already registered.")
        ordered = sorted([*self._members.values(), member], key=lambda each: each.order)
        self._members = {each.name: each for each in ordered}
        return member

    def __getitem__(self, name: str) -> _Member:
        return self._members[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def discover(package: str) -> None:
    """Import every module of a package, so that each can add itself to a registry."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")
