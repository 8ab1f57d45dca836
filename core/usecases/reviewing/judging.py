"""Running a film's other two reviews: the measurements, and the film judge."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from core.errors import BadInput
from core.judges.film.axes import DIALS
from core.judges.film.exemptions import should_offer_silence, with_silence_declared
from core.judges.film.inputs import FilmInput, KnownFix, Reference
from core.judges.film.library import Library
from core.judges.film.rules import decide_film
from core.judges.film.run import frames_wanted, judge_film, pair_up
from core.judges.measurement.faults import Intended, measured_faults
from core.ledger.model import Ledger
from core.ledger.replay import ledger_before
from core.media.evidence.changes import changes_since
from core.media.judged import Footage, picture_names
from core.media.pixels import Pixels
from core.project.records import MeasuredFaults, Media, Review, Shot
from core.project.reviews.finishing import finish_film, finish_measurement
from core.project.reviews.journal import ReviewJournal
from core.project.reviews.ledgers import read_entries, read_ledger
from core.project.reviews.requests import start_review
from core.project.revisions import approved_revision, revision_in, save_spec
from core.project.shots.copies import EVIDENCE, INFO, Copies
from core.project.shots.listing import get_version, list_shots
from core.project.shots.setups import ShotSetup, shot_setup
from core.project.storage.store import Project
from core.settings import data_folder
from core.spec.model import Spec
from core.task import Task
from core.usecases.originals.copies import (
    copies_of,
    film_evidence,
    media_info,
    review_pictures,
    stored_evidence,
)
from core.usecases.reviewing.model_pool import FilmPanel

# Where each step of a film review ends on the progress bar.
_READ, _GATHERED = 0.1, 0.2


def reference_library() -> Library:
    """The user's own, kept across projects."""
    return Library(data_folder() / "references")


def run_measurement(project: Project, review: Review, task: Task) -> None:
    start_review(project, review.id)
    version = get_version(project, review.version_id)
    media, setup = replace(version.media, decode=review.decode), shot_setup(project, version.shot_id)
    info, evidence = media_info(project, media), film_evidence(project, media, task.part(0, 0.9))
    spec, ledger = _spec_of(project, review), read_ledger(project, version.shot_id)
    audited = "audit" in setup.judges_for(media.kind, bool(review.revision_id))
    # A merge renames a target, but a measured fix's key keeps the kind of fault.
    meant = [
        Intended(target=fix.key.partition(":")[2], spans=each)
        for fix in ledger.fixes
        for each in fix.intended
    ]
    faults = measured_faults(info, evidence, spec, setup.masks, meant, audited)
    every = measured_faults(info, evidence, spec, setup.masks, (), audited)
    excused = tuple(fault for fault in every if fault.target not in {each.target for each in faults})
    rechecked = (fix.frame for fix in ledger.open if fix.source != "audit")
    _keep_frames(project, media, [*(fault.frame for fault in every), *rechecked], task.part(0.9, 1))
    task.check()
    finish_measurement(project, review.id, MeasuredFaults(faults=faults, intended=excused))


def run_film(project: Project, review: Review, task: Task, *, judge: FilmPanel, afresh: bool) -> None:
    """Every picture that the judge is shown is in the project before the first call."""
    start_review(project, review.id)
    given, media = _film_input(project, review, judge, task)
    # Taste varies, so asking a remote judge again is asking for a new opinion. The embedded one has only one.
    journal = ReviewJournal(project, review.id, afresh or judge.remote)
    replies = judge_film(given, judge.critic, judge.embedded, journal, task.part(_GATHERED, 1))
    _keep_frames(project, media, (fix.frame for fix in decide_film(replies).fixes), task.part(1, 1))
    task.check()
    rate = given.footage.info.rate
    finish_film(project, review.id, replies, float(rate) if rate else None)


def silence_to_offer(project: Project, version_id: str, task: Task) -> bool:
    """Whether to offer `sound none` before the film judge is asked. This reads the whole film once."""
    version = get_version(project, version_id)
    revision = approved_revision(project, version.shot_id)
    if revision is None or "film" not in shot_setup(project, version.shot_id).judges_for(
        version.media.kind, True
    ):
        return False
    # Someone who has had a version judged in silence, on this same spec, has given their answer.
    versions = (each for shot in list_shots(project, [version.shot_id]) for each in shot.versions)
    if any(review.revision_id == revision.id for each in versions for review in each.reviews_by("film")):
        return False
    return should_offer_silence(revision.spec, film_evidence(project, version.media, task))


def declare_silence(project: Project, shot_id: str, by: str) -> None:
    """A new revision of the shot's spec, with `sound none` added."""
    if revision := approved_revision(project, shot_id):
        save_spec(project, shot_id, with_silence_declared(revision.own), by)


def known_fixes(ledger: Ledger) -> tuple[KnownFix, ...]:
    """The ledger in the film judge's words. A refused reversal never was a fix."""
    states = {"fixed": "closed", "stale": "closed", "intended": "dismissed"}
    shared = {"id", "source", "target", "axis", "now", "wanted", "frame", "text", "minor"}
    return tuple(
        KnownFix.model_validate(fix.model_dump(include=shared) | {"state": states.get(fix.state, fix.state)})
        for fix in ledger.fixes
        if fix.state != "refused"
    )


def _film_input(project: Project, review: Review, judge: FilmPanel, task: Task) -> tuple[FilmInput, Media]:
    version = get_version(project, review.version_id)
    shot = next(iter(list_shots(project, [version.shot_id])), None)
    if shot is None:
        raise BadInput(f"The shot of {version.media.name} has been removed. Add the film again to review it.")
    media, setup = replace(version.media, decode=review.decode), shot_setup(project, shot.id)
    footage = _footage(project, media, task.part(0, _READ))
    frames = review_pictures(project, media, frames_wanted(footage.evidence), task.part(_READ, _READ))
    earlier = [each for each in shot.versions if each.ordinal < version.ordinal]
    previous = stored_evidence(project, earlier[-1].media) if earlier else None
    given = FilmInput(
        footage=footage,
        spec=_spec_of(project, review),
        frames={each.frame: Pixels.from_encoded(each.png) for each in frames},
        changes=changes_since(previous, footage.evidence) if previous else None,
        references=_references(project, shot, setup, judge.references, task.part(_READ, _GATHERED)),
        own_versions=frozenset(each.media.content for each in (*shot.versions, version)),
        fixes=known_fixes(ledger_before(read_entries(project, shot.id), version.ordinal)),
        masks=setup.masks,
        round=version.ordinal,
    )
    in_the_shot = {each.content for each in shot.references}
    for pairing in pair_up(given, DIALS):
        if pairing.reference.content not in in_the_shot:
            _keep_reference(project, pairing.reference)
    return given, media


def _references(
    project: Project, shot: Shot, setup: ShotSetup, preferred: Sequence[str], task: Task
) -> tuple[Reference, ...]:
    """Those named for this review, then the shot's others from the newest, then the library's."""
    films = {each.id: each for each in reversed(shot.references) if each.kind != "still"}
    ids = [each for each in dict.fromkeys((*preferred, *films)) if each in films]
    own = tuple(
        Reference(
            name=films[each].name,
            content=films[each].content,
            footage=_footage(project, films[each], task.part(done / len(ids), (done + 1) / len(ids))),
            dials=setup.reference_dials.get(each, DIALS),
        )
        for done, each in enumerate(ids)
    )
    return own + (reference_library().references(setup.kind) if setup.kind else ())


def _footage(project: Project, media: Media, task: Task) -> Footage:
    evidence, copies = film_evidence(project, media, task), copies_of(project, media)
    pictures = {name: copies.get(name) or b"" for name in picture_names(evidence)}
    return Footage(info=media_info(project, media), evidence=evidence, pictures=pictures)


def _keep_reference(project: Project, reference: Reference) -> None:
    """The library is one user's, and the project must stand alone. Its decoding is the library's own."""
    footage = reference.footage
    facts = {
        INFO: footage.info.model_dump_json().encode(),
        EVIDENCE: footage.evidence.model_dump_json().encode(),
    }
    Copies(project, reference.content, "library").keep(footage.pictures | facts)


def _keep_frames(project: Project, media: Media, frames: Iterable[int | None], task: Task) -> None:
    """For a fix's before and after. Without the original, the review still stands on its evidence."""
    info = media_info(project, media)
    with suppress(BadInput):
        review_pictures(project, media, {info.nearest(each) for each in frames if each is not None}, task)


def _spec_of(project: Project, review: Review) -> Spec:
    return project.read(lambda db: revision_in(db, review.revision_id)).spec if review.revision_id else Spec()
