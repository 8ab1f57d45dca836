"""Numbers and times as the window words them."""

from collections.abc import Iterable
from datetime import datetime

from core.judges.audit.rules import AuditResult
from core.project.records import Summary, Usage
from core.usecases.reviewing.standings import LOCAL


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dotted(*parts: str | None) -> str:
    return "  ·  ".join(part for part in parts if part)


def listed(names: Iterable[str], most: int = 3) -> str:
    every = list(names)
    shown = ", ".join(every[:most])
    return f"{shown} and {len(every) - most} more" if len(every) > most else shown


def typed_frames(first: int | None, last: int | None) -> str:
    """As a person would type them into a field."""
    return "-".join(str(each) for each in (first, last) if each is not None)


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s"


def when(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def conformance(result: AuditResult | Summary) -> str:
    return "–" if result.conformance is None else f"{result.conformance}%"


def coverage(result: AuditResult | Summary) -> str:
    return f"{result.checked}/{result.total}"


def by_eye(result: AuditResult | Summary) -> str:
    """What stands beside the models' coverage. It is empty until a person has settled a field."""
    return f"{result.by_eye} by eye" if result.by_eye else ""


def spent(usage: Usage) -> str:
    tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
    return dotted(counted(usage.calls, "call"), tokens if usage.input_tokens or usage.output_tokens else None)


def model_name(name: str) -> str:
    return "embedded models" if name == LOCAL else name


def size(count: int) -> str:
    """Of bytes."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
