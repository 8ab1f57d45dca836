"""Setting the house spec, and handing it down to every shot."""

from datetime import datetime

from core.ledger.acts import named
from core.project.conflicts import conflicts_in
from core.project.revisions import house_spec_in, inherit_in
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project
from core.spec.model import Spec


def house_spec(project: Project) -> Spec:
    return project.read(house_spec_in)[0]


def house_history(project: Project) -> list[tuple[Spec, str, datetime]]:
    """Return every house spec so far, oldest first, with who set it and when."""
    changes = project.read(lambda db: events_in(db, None, "house spec set"))
    return [(Spec.model_validate(data["spec"]), by, at) for data, by, at in changes]


def set_house_spec(project: Project, spec: Spec, by: str) -> None:
    """Set the house spec, and revise each shot that it changes. An empty spec removes the house spec."""

    def change(db: Db) -> None:
        if spec != house_spec_in(db)[0] or conflicts_in(db, None):
            record(db, project, "house spec set", None, named(by), spec=spec.model_dump(mode="json"))
        hand_down_in(db, project)

    project.write(change)


def hand_down_in(db: Db, project: Project) -> None:
    """Apply the house spec to each shot, except where that would silently resolve a spec conflict."""
    if house_spec_in(db)[1] and not conflicts_in(db, None):
        for (shot_id,) in db.execute("select id from shots where not removed").fetchall():
            if all(each.topic != "spec" for each in conflicts_in(db, shot_id)):
                inherit_in(db, project, shot_id)
