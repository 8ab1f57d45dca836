"""The pictures that go before the jury or a rubric. The project keeps each, even if its source goes."""

from pathlib import Path

from core.errors import BadInput
from core.judges.jury.matches import Exhibit
from core.media.judged import ReviewPicture
from core.media.options import DecodeOptions
from core.media.pixels import Pixels
from core.project.records import Media, Version
from core.project.shots import candidates, versions
from core.project.shots.copies import Copies, picture_by_digest
from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.versions import read_original
from core.usecases.originals.copies import copies_of, media_info


def exhibit_of_file(project: Project, path: Path, task: Task) -> Exhibit:
    """A film is shown by its middle frame."""
    return _kept(project, path.name, read_original(path, DecodeOptions(), task).poster)


def exhibit_of_media(project: Project, media: Media) -> Exhibit:
    return _kept(project, media.name, _poster(project, media))


def exhibit_of_version(project: Project, version: Version) -> Exhibit:
    return _kept(project, version.label, _poster(project, version.media), version.id)


def target_from(project: Project, shot_id: str, intake: versions.ReadOriginal, by: str) -> Exhibit:
    """A still also becomes one of the shot's references. A film does not: the film judge would use it."""
    if intake.info.kind == "still":
        versions.add_reference(project, shot_id, intake, by)
    return _kept(project, intake.path.name, intake.poster)


def attempt_from(project: Project, shot_id: str, path: Path, maker: str, task: Task) -> Exhibit:
    """It becomes a candidate, so that it can be promoted, unless the shot has it as a version."""
    intake = read_original(path, DecodeOptions(), task)
    (shot,) = list_shots(project, [shot_id])
    same = [each for each in shot.versions if each.media.content == intake.content]
    version = same[-1] if same else candidates.add_candidate(project, shot_id, intake, maker)
    return _kept(project, path.name, intake.poster, version.id)


def png_of(project: Project, digest: str) -> bytes:
    return picture_by_digest(project, digest)


def pixels_of(project: Project, digest: str) -> Pixels:
    return Pixels.from_encoded(png_of(project, digest))


def _poster(project: Project, media: Media) -> ReviewPicture:
    numbers = media_info(project, media).numbers
    pictures = copies_of(project, media).pictures(numbers[len(numbers) // 2])
    if not pictures:
        raise BadInput(f"{media.name} has been deleted. Add it again.")
    return pictures[0]


def _kept(project: Project, name: str, picture: ReviewPicture, version_id: str = "") -> Exhibit:
    # Under its own digest, so that deleting the candidate leaves it. The pixels are stored once.
    Copies(project, picture.digest, "").keep({}, picture)
    return Exhibit(name=name, digest=picture.digest, version_id=version_id)
