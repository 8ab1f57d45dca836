"""The help pages. Typer's own show Python's types, such as <bool>, and break long names across lines."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from app.output import out, say

_WIDEST_NAME = 26  # A longer one gets a line of its own.
_WIDEST_PAGE = 110


class CommandWithHelp(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = defaultdict(list, {"Arguments": [], "Options": []})
        arguments = []
        for each in self.get_params(ctx):
            if isinstance(each, TyperArgument):
                name = (each.metavar or each.name or "").upper().strip("[].") + "..." * (each.nargs != 1)
                arguments.append(name if each.required else f"[{name}]")
                sections["Arguments"].append((name, _about(each)))
            else:
                heading = getattr(each, "rich_help_panel", None) or "Options"
                sections[heading].append((_as_typed(each), _about(each)))
                arguments += [_as_typed(each)] * each.required
        _print_page(" ".join([ctx.command_path, *arguments, "[OPTIONS]"]), self.help, sections.items())


class GroupWithHelp(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, command in self.commands.items():
            sections[getattr(command, "rich_help_panel", "")].append((name, _first_paragraph(command.help)))
        sections["Options"] = [(_as_typed(each), _about(each)) for each in self.get_params(ctx)]
        _print_page(f"{ctx.command_path} COMMAND [--help]", self.help, sections.items())


def _as_typed(option: Any) -> str:
    names = ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.metavar or option.name.upper()}"


def _about(parameter: Any) -> str:
    about, choices = parameter.help or "", [str(each) for each in parameter.type_descriptor.choices or ()]
    if not all(each in about for each in choices):
        about += f" One of: {', '.join(choices)}."
    default = parameter.default
    if type(default) in (str, int, float) and default != "" and "default" not in about.lower():
        about += f" Default: {default}."
    return about


def _first_paragraph(text: str | None) -> str:
    return " ".join((text or "").partition("\n\n")[0].split())


def _print_page(usage: str, about: str | None, sections: Iterable[tuple[str, list[tuple[str, str]]]]) -> None:
    _print_wrapped(f"Usage: {usage}", "", " " * 7, "bold")
    for paragraph in (about or "").split("\n\n"):
        say("")
        _print_wrapped(" ".join(paragraph.split()))
    filled = [(heading, rows) for heading, rows in sections if rows]
    widest = max(len(name) for _, rows in filled for name, _ in rows if len(name) <= _WIDEST_NAME)
    indent = " " * (widest + 4)
    for heading, rows in filled:
        say(f"\n{heading}", "bold")
        for name, text in rows:
            if len(name) > widest or not text:
                say(f"  {name}")
            _print_wrapped(text, indent if len(name) > widest else f"  {name}".ljust(len(indent)), indent)


def _print_wrapped(text: str, first: str = "", rest: str = "", style: str = "") -> None:
    wrapper = textwrap.TextWrapper(
        min(out.width, _WIDEST_PAGE), first, rest, break_long_words=False, break_on_hyphens=False
    )
    for line in wrapper.wrap(text):
        say(line, style)
