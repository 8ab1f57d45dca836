from core.media.decoder import open_media
from core.media.evidence.model import CONTACT_SHEET, EVIDENCE_RULES, key_frame_picture
from core.media.evidence.pictures.taking import take_pictures
from core.media.faults.inspector import inspect_media
from core.project.shots.copies import EARLIER_EVIDENCE, EARLIER_INSPECTION
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.versions import add_version
from core.usecases.originals.copies import copies_of, film_footage, inspection_of
from tests.support.film import clean_film
from tests.support.media import finished


def test_earlier_evidence_serves_while_the_original_is_gone_and_is_made_again_once_it_is_back(tmp_path):
    path = finished(clean_film(tmp_path / "spot_v001.mov"))
    with open_media(path) as film:
        found, pictures = inspect_media(film, Task(), ()), take_pictures(film, [0], Task())
    earlier = {
        EARLIER_EVIDENCE: found.evidence.model_copy(update={"rules": 1, "key_frames": (0,), "burst": ()}),
        EARLIER_INSPECTION: found.inspection.model_copy(update={"rules": 1}),
    }
    with Project(tmp_path / "a.stopline", create=True) as project:
        media = add_version(project, path, Task()).media
        stored = {name: each.model_dump_json().encode() for name, each in earlier.items()}
        copies_of(project, media).keep(stored | pictures | found.pictures)
        hidden = path.rename(tmp_path / "elsewhere")
        assert set(film_footage(project, media, Task()).pictures) == {CONTACT_SHEET, key_frame_picture(0)}
        assert inspection_of(project, media, Task()).rules == 1
        hidden.rename(path)
        footage = film_footage(project, media, Task())
        assert footage.evidence.rules == EVIDENCE_RULES and min(footage.key_frames()) > 0
        assert "stray shots" in inspection_of(project, media, Task()).checked
