"""Turning a spec into a prompt for an image generator."""

import re

from core.spec.model import Spec

_RATIO = re.compile(r"(?<![\d:.])(\d{1,2}(?:\.\d+)?) ?: ?(\d{1,2})(?![\d:])|(\d{3,4}) ?[x×] ?(\d{3,4})")
_ABOUT_SHAPE = re.compile(r"aspect|ratio|format|size|resolution|shape|frame", re.IGNORECASE)


def prompt_for(spec: Spec, reinforce: str | None = None) -> str:
    """Write a spec as a prompt. The field that `reinforce` names both opens and closes its statements.

    Only one field can be reinforced, because stressing several would stress none.
    """
    lines = [f"{field.name}: {field.expect}" for field in spec.fields if field.name != reinforce]
    for field in spec.fields:
        if field.name == reinforce:
            lines = [f"Most important, {field.name}: {field.expect}", *lines, f"Above all: {field.expect}"]
    return "\n".join(f"{line.rstrip('.')}." for line in (*lines, *spec.declarations))


def ratio_asked(spec: Spec) -> float | None:
    """Return the width over height that a field asks for, if any. A prompt's words cannot set it."""
    for field in spec.fields:
        about_shape = _ABOUT_SHAPE.search(f"{field.name} {field.expect}")
        if found := (_RATIO.search if about_shape else _RATIO.fullmatch)(field.expect):
            across, down = (float(each) for each in found.groups() if each)
            if across and down:
                return across / down
    return None
