"""Where a rechecked fix now is, and whether a person still has to decide on it."""

from core.ledger import Fix, Step
from core.usecases.browsing import ShotProgress
from core.usecases.changes import VersionChanges
from ui.shared.places import followed

CLOSE_KEY, KEEP_KEY, UNDO_KEY, ENLARGE_KEY = "Q", "U", "Backspace", "Z"


def frame_to_go_to(fix: Fix, changes: VersionChanges | None) -> int | None:
    """Return the frame to go to for a fix. If its own was cut out, that is the frame beside the cut."""
    recheck, frame = fix.recheck, followed(fix).frame
    if frame is not None or not (recheck and changes and recheck.since == changes.previous.ordinal):
        return frame
    cuts = ((each.first, each.old) for each in changes.changes if each.kind == "removed" and each.old)
    return next((at for at, old in cuts if recheck.frame_before in range(old.first, old.last + 1)), None)


def can_decide(fix: Fix, progress: ShotProgress) -> bool:
    """Return whether a person can close or keep a fix here. That always counts for the newest version."""
    is_newest = progress.assessment.shot.versions[-1].id == progress.artist.version.id
    return is_newest and fix.recheck is not None and fix.state == "open" and not fix.rechecked_by_code


def keeping_of(fix: Fix) -> Step | None:
    """Return the step in which a person kept a fix on this version, if that is their last word on it."""
    steps = [step for step in fix.history if step.by and fix.recheck and step.round == fix.recheck.round]
    return steps[-1] if steps and steps[-1].mark == "still" else None


def to_recheck(progress: ShotProgress | None) -> list[Fix]:
    """Return the notes that nobody has closed or kept on this version, in the order of their cards."""
    if progress is None:
        return []
    notes = (fix for fix in progress.artist.to_fix if fix.kind == "note")
    return [fix for fix in notes if can_decide(fix, progress) and not keeping_of(fix)]
