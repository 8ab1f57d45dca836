"""Culling: many candidates for one spec, ranked by the audit, and the best promoted to a version."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import BadInput
from core.judges.audit.findings import Verdict
from core.media.options import DecodeOptions
from core.project.records import Summary, Version
from core.project.reviews.results import review_detail
from core.project.revisions import approved_revision
from core.project.shots import candidates, versions
from core.project.shots.listing import list_shots, natural_order
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.dropped_files import pictures_in
from core.usecases.importing.versions import take_in
from core.usecases.originals.copies import copies_of, media_info, thumbnail

MOST_CANDIDATES = 5000

_RECOMMENDED = ("accept", "review", "regenerate")


@dataclass(frozen=True)
class Candidate:
    version: Version
    summary: Summary | None  # of its audit against the spec in force
    verdicts: dict[str, Verdict]  # by field name
    seen: dict[str, str]
    promoted: str  # the label of a version with the same bytes

    @property
    def due(self) -> bool:
        """Whether it has no audit on the spec in force, and none on its way."""
        newest = self.version.newest("audit")
        return self.summary is None and not (newest and newest.status in ("queued", "running"))


def add_candidates(
    project: Project,
    shot_id: str,
    paths: Sequence[Path],
    maker: str,
    task: Task,
    arrived: Callable[[Version], object] = lambda candidate: None,
) -> list[str]:
    """A folder stands for each picture and film in it, numbered or not. Gives why any could not be added."""
    files, problems = pictures_in(paths)
    if len(files) > MOST_CANDIDATES:
        raise BadInput(
            f"That is {len(files):,} files, and up to {MOST_CANDIDATES:,} are added at once. Choose fewer."
        )
    for done, path in enumerate(files):
        step = task.part(done / len(files), (done + 1) / len(files))
        step.report(0, f"Reading {path.name}")
        try:
            arrived(candidates.add_candidate(project, shot_id, take_in(path, DecodeOptions(), step), maker))
        except BadInput as error:
            problems.append(str(error))
    return problems


def ranked(project: Project, shot_id: str, earlier: Sequence[Candidate] = ()) -> list[Candidate]:
    """Best first: by recommendation, fewest mismatches, then most matches. Those with no audit come last.

    Verdicts are only settled again for candidates that have changed since `earlier`.
    """
    revision = approved_revision(project, shot_id)
    known = {
        (each.version.review.id, each.summary): each
        for each in earlier
        if each.version.review and each.summary
    }
    labels = {
        each.media.content: each.label for shot in list_shots(project, [shot_id]) for each in shot.versions
    }
    found = []
    for version in candidates.list_candidates(project, shot_id):
        review, promoted = version.review, labels.get(version.media.content, "")
        if not (review and revision and review.revision_id == revision.id):
            found.append(Candidate(version, None, {}, {}, promoted))
        elif review.summary and (same := known.get((review.id, review.summary))):
            found.append(replace(same, version=version, promoted=promoted))
        else:
            result = review_detail(project, review.id).result
            fields = result.fields if result else ()
            verdicts = {each.field.name: each.verdict for each in fields}
            seen = {each.field.name: next((on.observed for on in each.deciding), "") for each in fields}
            found.append(Candidate(version, review.summary, verdicts, seen, promoted))
    return sorted(found, key=_rank)


def promote(project: Project, candidate: Version) -> Version:
    """It becomes the shot's next version, from the project's own copies. Its audit asks no model again."""
    media, (shot,) = candidate.media, list_shots(project, [candidate.shot_id])
    pictures = copies_of(project, media).pictures()
    if not pictures:
        raise BadInput(f"{media.name} has been deleted. Add it again to promote it.")
    kept = media_info(project, media), thumbnail(project, media), pictures[0]
    intake = versions.ReadOriginal(media.path, media.content, media.stamp, media.decode, *kept)
    return versions.add_version(project, shot.name, intake, candidate.maker)


def _rank(candidate: Candidate) -> tuple[object, ...]:
    summary, name = candidate.summary, natural_order(candidate.version.media.name)
    if summary is None:
        return len(_RECOMMENDED), 0, 0, name
    wrong = len(summary.mismatched)
    return _RECOMMENDED.index(summary.recommendation), wrong, wrong - summary.checked, name
