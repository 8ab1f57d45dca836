"""The playlists that are made from the project alone, and the record of what dailies have seen."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from core.errors import BadInput
from core.ledger.decisions import Retake
from core.media.names.words import task_in
from core.project.records import Shot
from core.project.shots.listing import list_shots, version_in
from core.project.shots.naming import name_key
from core.project.shots.rulings import rulings_in
from core.project.storage.events import record
from core.project.storage.store import Db, Project
from core.usecases.dailies.edits.shots import bare_name
from core.usecases.dailies.model import Playlist, PlaylistItem, a_few
from core.usecases.dailies.order import in_cut_order, tasks_of_each
from core.usecases.originals.copies import media_info
from core.wording import listed


def playlist_of(project: Project, shot_ids: Sequence[str] | None = None) -> Playlist:
    """Return the newest versions of these shots in the order given, or of every shot in cut order."""
    if shot_ids is None:
        return _playlist("All shots", in_cut_order(list_shots(project)))
    shots = {shot.id: shot for shot in list_shots(project, shot_ids)}
    chosen = [shots[each] for each in dict.fromkeys(shot_ids) if each in shots]
    return _playlist(listed([shot.name for shot in chosen]) if len(chosen) < 3 else "Chosen shots", chosen)


def new_since_dailies(project: Project) -> Playlist:
    """Return the newest versions that no dailies have shown, and that nobody has approved or sent back."""
    shots = [shot for shot in list_shots(project) if shot.versions]

    def unseen(db: Db) -> list[Shot]:
        seen = _seen_in(db)
        return [shot for shot in shots if shot.versions[-1].id not in seen and not _ever_decided(db, shot)]

    return _playlist("New since the last dailies", in_cut_order(project.read(unseen)))


def sequence_playlist(project: Project, place: str) -> Playlist:
    """Return a sequence in cut order. `place` is its name, with its episode if that is needed."""
    every, wanted = list_shots(project), _place_key(place)
    shots = [shot for shot in every if _place_key(shot.details.place) == wanted] or [
        shot for shot in every if wanted in map(_place_key, (shot.details.sequence, shot.details.episode))
    ]
    if not shots:
        known = a_few([shot.details.place for shot in every if shot.details.place])
        advice = f"Choose from {known}." if known else "Give the shots a sequence on the board."
        raise BadInput(f"No shot is in the sequence '{place}'. {advice}")
    places = {shot.details.place for shot in shots}
    return _trimmed(
        project,
        _playlist((places.pop() if len(places) == 1 else place) or "No sequence", in_cut_order(shots)),
    )


def neighbours_playlist(project: Project, shot_id: str) -> Playlist:
    """Return a shot between the two that it is cut with. Of their tasks, its own is preferred."""
    every = list_shots(project)
    shot = next((each for each in every if each.id == shot_id), None)
    if shot is None or not shot.versions:
        raise BadInput("This shot has no version to play. Add one first.")
    tasks = tasks_of_each(
        in_cut_order(one for one in every if one.versions and one.details.place == shot.details.place)
    )
    at = list(tasks).index(bare_name(shot.name))
    three = [
        max(its, key=lambda each: (each is shot, _task_of(each) == _task_of(shot), each.versions[-1].at))
        for its in list(tasks.values())[max(0, at - 1) : at + 2]
    ]
    alone = ["No other shot of its sequence has a version."] * (len(three) == 1)
    return _trimmed(project, replace(_playlist(f"{shot.name} in its cut", three), notices=tuple(alone)))


def record_dailies(project: Project, version_ids: Collection[str], by: str) -> None:
    """Record that dailies have shown these versions, so that they are no longer new."""

    def hold(db: Db) -> None:
        for version_id in sorted(set(version_ids) - _seen_in(db)):
            shot_id = version_in(db, project, version_id).shot_id
            record(db, project, "dailies held", shot_id, by, version_id=version_id)

    if version_ids:
        project.write(hold)


def _seen_in(db: Db) -> set[str]:
    query = "select json_extract(data, '$.version_id') from events where kind = 'dailies held'"
    return {row[0] for row in db.execute(query)}


def _ever_decided(db: Db, shot: Shot) -> bool:
    rulings = (each for each in rulings_in(db, shot.id).values() if each.version_id == shot.versions[-1].id)
    return any(isinstance(each, Retake) or each.kind != "self-checked" for each in rulings)


def _playlist(title: str, shots: Sequence[Shot]) -> Playlist:
    items = tuple(PlaylistItem(shot, shot.versions[-1]) for shot in shots if shot.versions)
    empty = a_few([shot.name for shot in shots if not shot.versions])
    return Playlist(title, items, (f"Left out, because there is no version yet: {empty}.",) * bool(empty))


def _trimmed(project: Project, playlist: Playlist) -> Playlist:
    """Leave out the handles of numbered frames. A film counts from 0, so a cut says nothing of its frames."""
    items = []
    for item in playlist.items:
        cut = item.shot.details.as_json()
        first, last = cut["cut_in"], cut["cut_out"]
        if item.version.media.kind == "sequence" and isinstance(first, int) and isinstance(last, int):
            info = media_info(project, item.version.media)
            if info.first_frame <= first <= last <= info.last_frame:
                item = replace(item, first=first, last=last)
        items.append(item)
    return replace(playlist, items=tuple(items))


def _place_key(place: str) -> list[str]:
    return name_key(place).replace("/", " ").split()


def _task_of(shot: Shot) -> str:
    return name_key(shot.details.task or task_in(shot.name))
