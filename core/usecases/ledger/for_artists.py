"""The artist's view of a version. It lists what to fix and holds no score, so there is no number to chase."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.judges.film.exemptions import should_offer_silence
from core.ledger.entries import severity_rank
from core.ledger.model import Fix, StopLine
from core.ledger.sources import SOURCES
from core.project.records import Version
from core.project.revisions import approved_revision
from core.project.storage.store import Project
from core.usecases.changes.rechecking import VersionChanges, version_changes
from core.usecases.originals.copies import stored_evidence
from core.usecases.reviewing.assessment import Assessment, VersionState, assess
from core.usecases.reviewing.checklist import audit_summary
from core.usecases.reviewing.outcome import Outcome


@dataclass(frozen=True)
class ArtistView:
    version: Version
    state: VersionState
    outcome: Outcome | None
    provisional: bool
    notices: tuple[str, ...]
    to_fix: tuple[Fix, ...]  # The most urgent comes first.
    just_fixed: tuple[Fix, ...]
    stop_lines: tuple[StopLine, ...]
    leave_alone: tuple[Fix, ...]  # Those that are stopped, intended or dismissed.
    suggestions: tuple[Fix, ...]
    offer_silence: bool  # The film is silent, and its spec does not declare that.
    changes: VersionChanges | None = None  # None for a shot's first version.


def artist_view(project: Project, version_id: str) -> ArtistView:
    found = assess(project, version_id)
    version, ledger = found.version, found.ledger
    revision, evidence = approved_revision(project, found.shot.id), stored_evidence(project, version.media)
    silent = bool(revision and evidence and should_offer_silence(revision.spec, evidence))
    return ArtistView(
        version=version,
        state=found.state,
        outcome=found.outcome,
        provisional=found.provisional,
        notices=notices_of(found),
        to_fix=by_urgency(found),
        just_fixed=tuple(fix for fix in ledger.fixes if _fixed_in(fix) == version.ordinal),
        stop_lines=ledger.stop_lines,
        leave_alone=tuple(fix for fix in ledger.fixes if fix.state in ("stopped", "intended", "dismissed")),
        suggestions=ledger.suggestions,
        offer_silence=silent and "film" in found.judges,
        changes=version_changes(project, found.shot, version),
    )


def notices_of(found: Assessment) -> tuple[str, ...]:
    """Return what a reader must know to weigh the outcome, leaving out what its reasons already say."""
    notices = list(found.film.notices if found.film else ())
    if changed := found.shot.changed_after_review:
        notices.append(f"Spec changed after review: {', '.join(changed)}.")
    if (audit := audit_summary(found)) and audit.contested:
        notices.append(contested_notice(audit.contested))
    reasons = {reason.text for reason in found.outcome.reasons} if found.outcome else set()
    return tuple(notice for notice in notices if notice not in reasons)


def contested_notice(fields: Sequence[str]) -> str:
    return f"The models now disagree with the answer by eye on: {', '.join(fields)}. The answer stands."


def by_urgency(found: Assessment) -> tuple[Fix, ...]:
    """Return the open fixes, with the most urgent first and the minor ones last.

    The field to reinforce comes first, then critical fixes such as a misspelt title, then regressions.
    The rest go by source, by severity and by weakest axis.
    """
    audit = found.version.review
    reinforce = audit.summary.reinforce if audit and audit.summary else None
    axes = found.film.axes if found.film else ()

    def urgency(fix: Fix) -> tuple[int, ...]:
        first = fix.kind == "field" and fix.axis == reinforce
        scores = (each.score for each in axes if fix.kind == "opinion" and each.axis in fix.axes)
        pressing = fix.minor, not first, fix.severity != "critical", not fix.regression
        return *pressing, SOURCES[fix.source].order, severity_rank(fix), min(scores, default=0)

    return tuple(sorted(found.ledger.open, key=urgency))


def _fixed_in(fix: Fix) -> int | None:
    closings = [step.round for step in fix.history if step.mark == "fixed" and not step.proposed]
    return closings[-1] if fix.state == "fixed" else None
