"""Where a fix is in a newer version."""

from core.ledger import Fix


def followed(fix: Fix) -> Fix:
    """Return a fix as placed in the version that it was rechecked on. One that is gone has no place."""
    recheck = fix.recheck
    if recheck is None:
        return fix
    if recheck.state == "unchecked" and recheck.frame is None and recheck.region is None:
        return fix.model_copy(update={"strokes": ()})  # Its old place is the best guess.
    place = {name: getattr(recheck, name) for name in ("frame", "last_frame", "region", "strokes")}
    return fix.model_copy(update=place | {"spans": ()})
