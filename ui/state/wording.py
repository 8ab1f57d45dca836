"""Formatting a review's figures, costs and models for the window."""

from core.judges import LOCAL
from core.judges.audit import AuditResult
from core.project import Summary, Usage
from ui.widgets.wording import counted, dotted


def conformance(result: AuditResult | Summary) -> str:
    return "–" if result.conformance is None else f"{result.conformance}%"


def coverage(result: AuditResult | Summary) -> str:
    return f"{result.checked}/{result.total}"


def by_eye(result: AuditResult | Summary) -> str:
    """Return how many fields people have answered by eye, or nothing if they have answered none."""
    return f"{result.by_eye} by eye" if result.by_eye else ""


def spent(usage: Usage) -> str:
    tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
    return dotted(counted(usage.calls, "call"), tokens if usage.input_tokens or usage.output_tokens else None)


def model_name(name: str) -> str:
    return "embedded models" if name == LOCAL else name
