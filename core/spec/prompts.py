"""A spec as a prompt for an image generator."""

import re

from core.spec.model import Spec

_RATIO = re.compile(r"(?<![\d:.])(\d{1,2}(?:\.\d+)?) ?: ?(\d{1,2})(?![\d:])|(\d{3,4}) ?[x×] ?(\d{3,4})")
_ABOUT_SHAPE = re.compile(r"aspect|ratio|format|size|resolution|shape|frame", re.IGNORECASE)


def prompt_for(spec: Spec, reinforce: str | None = None) -> str:
    """One field at most is reinforced: it leads the prompt and closes it. Stressing several stresses none."""
    lines = [f"{field.name}: {field.expect}" for field in spec.fields if field.name != reinforce]
    for field in spec.fields:
        if field.name == reinforce:
            lines = [f"Most important, {field.name}: {field.expect}", *lines, f"Above all: {field.expect}"]
    return "\n".join(f"{line.rstrip('.')}." for line in (*lines, *spec.declarations))


def ratio_asked(spec: Spec) -> float | None:
    """Width over height, where a field states it. No prompt can set it."""
    for field in spec.fields:
        about_shape = _ABOUT_SHAPE.search(f"{field.name} {field.expect}")
        if found := (_RATIO.search if about_shape else _RATIO.fullmatch)(field.expect):
            across, down = (float(each) for each in found.groups() if each)
            if across and down:
                return across / down
    return None
