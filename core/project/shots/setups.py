"""Stores how each shot is judged: by which judges, as what kind of film, and with what masked out."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field

from core.errors import BadInput
from core.frozen import Frozen
from core.judges.film.axes import Dial
from core.judges.interface import JUDGES
from core.ledger.entries import Checked, JudgeFindings
from core.ledger.replay import replay
from core.ledger.sources import JudgeName
from core.media.faults.levels import CheckLevel
from core.media.info import MediaKind
from core.media.masks import Mask
from core.project.preferences import settings_in
from core.project.reviews.ledgers import append_in, entries_in, newest_round
from core.project.storage.events import events_in, record
from core.project.storage.store import Db, Project


class ShotSetup(Frozen):
    # With None it has the project's judges, or else every judge that has something to go on.
    judges: tuple[JudgeName, ...] | None = None
    kind: str = ""  # of film, by which the library's references are chosen
    masks: tuple[Mask, ...] = ()
    # By a reference's id. One left out serves every dial.
    reference_dials: dict[str, tuple[Dial, ...]] = Field(default_factory=dict)
    checks: dict[str, CheckLevel] = Field(default_factory=dict)  # A check left out follows the project.
    film_judge_turned_on: bool = False  # It matters only to a shot that started without that judge.
    started_without_film_judge: bool = Field(default=False, exclude=True)  # It is read from the shot's start.
    # The project's settings, which are filled in on reading and are not stored with the shot.
    project_judges: tuple[JudgeName, ...] | None = Field(default=None, exclude=True)
    project_checks: dict[str, CheckLevel] = Field(default_factory=dict, exclude=True)

    @property
    def check_levels(self) -> dict[str, CheckLevel]:
        """The checks that are off or strict for this shot."""
        levels = self.project_checks | self.checks
        return {check: level for check, level in levels.items() if level != "usual"}

    @property
    def named_judges(self) -> tuple[JudgeName, ...] | None:
        return self.judges or self.project_judges

    @property
    def film_judge_held_back(self) -> bool:
        """Whether the film judge is off only because the shot started so, and nobody has chosen since."""
        return self.started_without_film_judge and not (self.film_judge_turned_on or self.named_judges)

    @property
    def judges_on(self) -> tuple[JudgeName, ...]:
        usual = (name for name in JUDGES if name != "film" or not self.film_judge_held_back)
        return self.named_judges or tuple(usual)

    def judges_for(self, kind: MediaKind, has_spec: bool) -> tuple[JudgeName, ...]:
        """Return the judges of one version, in the order that they run. A still is always audited."""
        if kind == "still":
            chosen = ("audit", *(self.named_judges or JUDGES))
            return tuple(name for name, judge in JUDGES.items() if judge.takes_stills and name in chosen)
        if self.named_judges is None:
            return tuple(name for name in self.judges_on if has_spec or not JUDGES[name].needs_spec)
        return tuple(name for name in JUDGES if name in self.named_judges)


def shot_setup(project: Project, shot_id: str) -> ShotSetup:
    return project.read(lambda db: setup_in(db, shot_id))


def setup_in(db: Db, shot_id: str) -> ShotSetup:
    changes = events_in(db, shot_id, "shot set up")
    own = changes[-1][0]["setup"] if changes else {}
    settings = settings_in(db)
    starts = [each.data.get("without_film_judge", False) for each in events_in(db, shot_id, "shot added")]
    start = {"started_without_film_judge": bool(starts) and all(starts)}
    return ShotSetup.model_validate(
        own | start | {"project_judges": settings.judges, "project_checks": settings.checks}
    )


def set_up_shot(project: Project, shot_id: str, setup: ShotSetup, by: str) -> None:
    """Save a shot's set-up. The fixes of a judge that is turned off are closed, as nothing will mark them."""
    if setup.judges == ():
        raise BadInput(f"A shot needs at least one judge. Choose from: {', '.join(JUDGES)}.")

    def set_up(db: Db) -> None:
        if setup.model_dump() != setup_in(db, shot_id).model_dump():
            with closing_unused_judges(db, project, shot_id, by):
                record(db, project, "shot set up", shot_id, by, setup=setup.model_dump(mode="json"))

    project.write(set_up)


@contextmanager
def closing_unused_judges(db: Db, project: Project, shot_id: str | None, by: str) -> Iterator[None]:
    """Close the fixes of each judge that the enclosed change turns off, in one shot or else in all."""
    shots = [shot_id] if shot_id else [row[0] for row in db.execute("select id from shots where not removed")]
    earlier = {shot: setup_in(db, shot).judges_on for shot in shots}
    yield
    for shot, judges in earlier.items():
        kept = setup_in(db, shot).judges_on
        for judge in (each for each in judges if each not in kept):
            left = tuple(
                Checked(key=fix.key, mark="stale", evidence="The shot no longer uses this judge.")
                for fix in replay(entries_in(db, shot)).fixes
                if fix.source == judge and fix.state not in ("fixed", "stale")
            )
            if left:
                farewell = JudgeFindings(round=newest_round(db, shot), source=judge, by=by, checked=left)
                append_in(db, project, shot, farewell)
