"""Sending shots to a colleague as a project file, and merging the file that comes back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.errors import BadInput
from core.files import written_whole
from core.ledger.conversation.model import ShotComment
from core.ledger.model import Fix
from core.ledger.replay import replay
from core.project.conflicts import conflicts_in
from core.project.house import hand_down_in
from core.project.merge import merge_in, refusing_damage
from core.project.preferences import project_settings, save_settings_in
from core.project.records import Media, Shot
from core.project.reviews.entering import correct_after_merge
from core.project.reviews.ledgers import entries_in
from core.project.shots.listing import list_shots, natural_order
from core.project.shots.naming import shot_named_in, shot_names_in
from core.project.shots.rulings import rulings_in
from core.project.storage.arrivals import order_in
from core.project.storage.identity import SUFFIX
from core.project.storage.store import Db, Project
from core.spec.words import excerpt
from core.task import Task
from core.usecases.changes.rechecking import compare_in_shot
from core.usecases.originals.copies import make_playable_copy
from core.usecases.teamwork.news import ShotNews, ShotStanding, news_of


@dataclass(frozen=True)
class ShotChange:
    shot_id: str
    name: str
    new: bool = False
    versions: int = 0  # This and the next three count what the shot gained.
    reviews: int = 0
    fixes: int = 0
    events: int = 0
    renumbered: tuple[str, ...] = ()  # A sentence for each name or number that the merge changed.
    conflicts: int = 0
    news: ShotNews = field(default_factory=ShotNews)  # Empty for a new shot, of which all is new.

    @property
    def summary(self) -> str:
        gained = ((self.versions, "version", "s"), (self.reviews, "review", "s"), (self.fixes, "fix", "es"))
        said = ["a new shot"] * self.new + [
            f"{count} {noun}{s * (count != 1)}" for count, noun, s in gained if count
        ]
        said += self.news.counts
        otherwise = "decisions and other changes" if self.events else "another name"
        return ", ".join(said or [otherwise]) + "; in conflict" * bool(self.conflicts)


@dataclass(frozen=True)
class _Names:
    """What a shot and its parts are called in one project."""

    shot: str
    versions: dict[str, str]  # Labels by id.
    fixes: dict[str, str]  # Display ids, such as F7 and C2, by key.
    about: dict[str, str]  # A file name or an excerpt, which tells apart two with the same number.
    reviews: int
    events: int
    standing: ShotStanding = field(default_factory=ShotStanding)


class _Rehearsed(Exception):
    """Raised to roll back a merge that was only a rehearsal."""


def merge_project(
    project: Project, other: Path, task: Task, *, only: Sequence[str] = (), rehearse: bool = False
) -> list[ShotChange]:
    """Merge the other project, or `only` the shots with these names or ids, in one transaction."""
    if other.exists() and other.samefile(project.path):
        raise BadInput(f"{other.name} is this same project. Choose the one that you were sent.")
    changes: list[ShotChange] = []

    def merge(db: Db, theirs: Db) -> None:
        shots = _shots_named(theirs, only, other)
        here = {each: _names(db, each) for each in shots}
        with refusing_damage(source):
            there = {each: _names(theirs, each) for each in shots}
        called = shot_names_in(db)
        changed = merge_in(db, project, theirs, source, shots, task, copies=not rehearse)
        hand_down_in(db, project)
        for shot_id in changed:
            correct_after_merge(db, project, shot_id)
        changes.extend(_change(db, each, here[each], there[each], other.name) for each in changed)
        # A shot that gained nothing may still have had to give up its name to one that came.
        for shot_id, name in shot_names_in(db).items():
            if shot_id not in changed and called[shot_id] != name:
                remark = f"{called[shot_id]} is now called {name}."
                changes.append(ShotChange(shot_id, name, renumbered=(remark,)))
        task.check()
        if rehearse:
            raise _Rehearsed

    with Project(other) as source, suppress(_Rehearsed):
        source.check("Nothing was copied from it.")
        project.write(lambda db: source.read(lambda theirs: merge(db, theirs)))
    return sorted(changes, key=lambda change: natural_order(change.name))


def send_shots(
    project: Project, output: Path, task: Task, only: Sequence[str] = (), *, films: bool = True
) -> list[str]:
    """Write a project of `only` these shots, or of all, and return notices of what was left out.

    With `films`, each shot's newest film is included as a playable copy.
    """
    if output.suffix.lower() != SUFFIX:
        raise BadInput(f"{output.name} would not open as a project. End its name with {SUFFIX}.")
    if output.exists():
        raise BadInput(f"{output} is already there, and may hold someone's work. Choose another name.")
    with written_whole(output) as scratch, Project(scratch, create=True) as parcel:
        merge_project(parcel, project.path, task.part(0, 0.5), only=only)
        # A merge leaves settings alone, but a parcel's shots must be judged and shown as they are here.
        settings = project_settings(project).model_copy(update={"playable_copies": False})
        parcel.write(lambda db: save_settings_in(db, parcel, settings, ""))
        shots = [_as_found_from(project, shot) for shot in list_shots(parcel) if shot.versions]
        # The colleague may not have the originals, so the newest versions are compared while they are here.
        for shot in shots:
            compare_in_shot(parcel, shot, shot.versions[-1:], task.part(0.5, 0.5))
        newest = [shot.versions[-1].media for shot in shots if films]
        return list(_add_playable_copies(parcel, newest, task.part(0.5, 1)))


def _as_found_from(source: Project, shot: Shot) -> Shot:
    """The OCIO config is found from the source project's folder, wherever the parcel is written."""
    folder = source.path.parent
    versions = (replace(each, media=replace(each.media, project_folder=folder)) for each in shot.versions)
    return replace(shot, versions=tuple(versions))


def _add_playable_copies(parcel: Project, newest: Sequence[Media], task: Task) -> Iterator[str]:
    for done, media in enumerate(newest):
        try:
            if not make_playable_copy(parcel, media, task.part(done / len(newest), (done + 1) / len(newest))):
                yield f"{media.name} goes with its judged frames alone, since it is too long to copy."
        except BadInput as error:
            yield f"{media.name} goes with its judged frames alone. {error}"


def _shots_named(theirs: Db, names: Sequence[str], path: Path) -> list[str]:
    every = [row[0] for row in theirs.execute("select id from shots order by id")]
    if not names:
        return every
    found = {name: name if name in every else shot_named_in(theirs, name) for name in names}
    if missing := [name for name, shot_id in found.items() if shot_id is None]:
        raise BadInput(f"{path.name} has no shot named '{missing[0]}'. 'stopline status' lists its shots.")
    return sorted(set(filter(None, found.values())))


def _names(db: Db, shot_id: str) -> _Names | None:
    shot = db.execute("select name from shots where id = ?", (shot_id,)).fetchone()
    if shot is None:
        return None
    query = "select id, name, ordinal from versions join media using (id) where shot_id = ? and ordinal"
    versions, ledger = db.execute(query, (shot_id,)).fetchall(), replay(entries_in(db, shot_id))
    fixes = [fix for fix in (*ledger.fixes, *ledger.offered) if fix.id]
    numbered: list[Fix | ShotComment] = [*fixes, *ledger.comments]
    reviews = "select count(*) from reviews join versions on versions.id = version_id where shot_id = ?"
    return _Names(
        shot=shot[0],
        versions={version_id: name.label for version_id, name in order_in(db, shot_id).names().items()},
        fixes={each.key: each.id for each in numbered},
        about={row["id"]: row["name"] for row in versions}
        | {each.key: excerpt(each.text) for each in numbered}
        | {fix.key: excerpt(fix.target or fix.text) for fix in fixes},
        reviews=db.execute(reviews, (shot_id,)).fetchone()[0],
        events=db.execute("select count(*) from events where shot_id = ?", (shot_id,)).fetchone()[0],
        standing=ShotStanding(
            ledger, tuple(rulings_in(db, shot_id).values()), {row["ordinal"]: row["id"] for row in versions}
        ),
    )


def _change(db: Db, shot_id: str, here: _Names | None, there: _Names | None, source: str) -> ShotChange:
    now = _names(db, shot_id)
    assert now and there
    before, shown = here or _Names(now.shot, {}, {}, {}, 0, 0), now.versions | now.fixes
    renumbered = [
        f"{name} {where} is now {shown[key]} ({now.about[key]})."
        for where, old in (("here", before), (f"in {source}", there))
        for key, name in (old.versions | old.fixes).items()
        if shown.get(key, name) != name
    ]
    renumbered += [f"{old} is now called {now.shot}." for old in {before.shot, there.shot} - {now.shot}]
    known, ledger = {each.key for each in before.standing.ledger.remarks() if each.id}, now.standing.ledger
    return ShotChange(
        shot_id=shot_id,
        name=now.shot,
        new=here is None,
        versions=len(now.versions) - len(before.versions),
        reviews=now.reviews - before.reviews,
        fixes=sum(bool(fix.id) and fix.key not in known for fix in (*ledger.fixes, *ledger.offered)),
        events=now.events - before.events,
        renumbered=tuple(renumbered),
        conflicts=len(conflicts_in(db, shot_id)),
        news=news_of(before.standing, now.standing, now.versions) if here else ShotNews(),
    )
