"""Reviewing versions as they arrive, for the commands that add many."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import TYPE_CHECKING, Any

from app.options import agree_to_send
from app.output import ExitStatus, say, tell
from core.errors import StorageError
from core.task import Task
from core.wording import for_people, words_for

if TYPE_CHECKING:
    from core.ledger import JudgeName
    from core.project import Version
    from core.usecases.reviewing import Assessment, Workspace


@dataclass(frozen=True)
class Reviewed:
    found: "Assessment"

    @property
    def status(self) -> ExitStatus:
        state = self.found.state
        return ExitStatus.NEEDS_A_LOOK if state == "reviewing" else ExitStatus.of_state(state)

    @property
    def reasons(self) -> list[str]:
        found = self.found
        said = [
            *found.failures.values(),
            *(each.text for each in (found.outcome.reasons if found.outcome else ())),
        ]
        if not said and found.state == "not reviewed" and not found.shot.revision_id:
            return ["The shot has no spec."]
        return said

    def as_json(self) -> dict[str, Any]:
        from app.printing.ledger import grounds_json

        found = self.found
        version = found.version
        about = {
            "shot": found.shot.name,
            "version": version.number,
            "label": version.label,
            "media": str(version.media.path),
        }
        outcome = {"state": found.state, "provisional": found.provisional, "reasons": self.reasons}
        return about | outcome | {"rests_on": grounds_json(found)}

    def print(self, *, quietly: bool = False) -> None:
        """Print the version's state and reasons, on standard error if `quietly` is set."""
        from core.usecases.reviewing import grounds_of

        found = self.found
        state = words_for(found.state).upper() + " (provisional)" * found.provisional
        reasons = " ".join(map(for_people, self.reasons))
        if found.state == "pass" and (grounds := grounds_of(found)):
            reasons = grounds.summary
        line = f"{found.shot.name} {found.version.label}  {state}  {reasons}".strip()
        tell(line) if quietly else say(line)


class Reviewer:
    """Has each version that it is given reviewed to the end, and keeps the latest result of each."""

    def __init__(
        self, workspace: "Workspace", model: str | None, base_url: str | None, *, retries: bool = False
    ) -> None:
        """With `retries`, a review that fails is tried again after a while."""
        from core.models import choose_models
        from core.usecases.reviewing import FollowUp

        self._workspace = workspace
        self._audit_panel = workspace.audit_panel(
            choose_models(workspace.settings.remote, model, None, base_url, None)
        )
        self._film_panel = workspace.film_panel(model, base_url)
        self._follow_up = FollowUp(workspace.project, retries=retries)
        self._results: dict[str, Reviewed | None] = {}  # By version id, in the order of their arrival.
        self._worked_on: set[str] = set()  # The ids of those that were new, or were owed a review.
        self._taken: dict[str, set[str]] = defaultdict(set)  # The ids of all of them, by their shot's id.
        self._unreported: dict[str, set[str]] = defaultdict(set)  # Likewise, those with no report yet.
        self._assessed: dict[str, Assessment] = {}  # Read for a whole shot, ahead of each version's turn.
        for host in {self._audit_panel.pictures_go_to, self._film_panel.pictures_go_to}:
            agree_to_send(workspace, host, named=model is not None)

    @property
    def results(self) -> list[Reviewed]:
        return list(filter(None, self._results.values()))

    def status(self) -> ExitStatus:
        """Return the highest status. An earlier run's result counts only for a shot's newest version."""
        from core.project import list_shots

        shots = list_shots(self._workspace.project, [*self._taken]) if self._taken else ()
        counted = self._worked_on | {each.id for shot in shots for each in shot.versions[-1:]}
        statuses = (each.status for each in self.results if each.found.version.id in counted)
        return max(statuses, default=ExitStatus.PASS)

    def as_json(self) -> dict[str, Any]:
        """List apart what an earlier run had finished, so that a script does not act on a result twice."""
        from app.printing.changes import changes_json
        from app.printing.ledger import fix_json
        from core.usecases.changes import rechecked_ledger, version_changes

        listed: dict[str, Any] = {"reviews": [], "already_reviewed": []}
        for each in self.results:
            project, shot, version = self._workspace.project, each.found.shot, each.found.version
            ledger = rechecked_ledger(project, shot, each.found.ledger, version)
            fixes = {"fixes": [fix_json(fix, shot) for fix in ledger.open]}
            changes = changes_json(version_changes(project, shot, version))
            key = "reviews" if version.id in self._worked_on else "already_reviewed"
            listed[key].append(each.as_json() | fixes | changes)
        return listed

    def start(self, version: "Version") -> None:
        """Queue the reviews of a version that has just been added."""
        from core.usecases.reviewing import able_judges

        self._worked_on.add(version.id)
        self._queue(version, able_judges(self._workspace.project, version))

    def take_up(self, version: "Version") -> None:
        """Queue whatever reviews the version is still owed, which may be none."""
        from core.usecases.reviewing import assess_shot, owed_of

        if version.id not in self._assessed:
            self._assessed |= assess_shot(self._workspace.project, version.shot_id)
        if found := self._assessed.pop(version.id, None):
            self._queue(version, owed_of(found))

    def _queue(self, version: "Version", judges: "Sequence[JudgeName]") -> None:
        if judges:
            self._worked_on.add(version.id)
            self._workspace.review(version.id, self._audit_panel, self._film_panel, only=judges, reuse="any")
        self._follow_up.add(version)
        self._results.setdefault(version.id, None)
        self._taken[version.shot_id].add(version.id)
        self._unreported[version.shot_id].add(version.id)

    def finished(self) -> list[Reviewed]:
        """Queue what has come due again, and return the results that are new since the last call."""
        queue = self._workspace.queue
        self._start_due()
        busy = {job.version_id for job in queue.jobs() if not job.ended}
        queue.clear_ended()
        return [each for shot_id in list(self._unreported) for each in self._news_of(shot_id, busy)]

    def _news_of(self, shot_id: str, busy: set[str]) -> list[Reviewed]:
        from core.usecases.reviewing import assess_shot

        found, unreported = assess_shot(self._workspace.project, shot_id), self._unreported.pop(shot_id)
        # A proxy's result no longer counts once its master has taken its place.
        self._results |= dict.fromkeys(self._taken[shot_id] - found.keys())
        # A version's fixes may change the outcomes of the later ones too.
        touched = self._taken[shot_id].intersection(dropwhile(lambda each: each not in unreported, found))
        news = []
        # A version's outcome is not settled while an earlier one is being reviewed.
        for version_id in takewhile(lambda each: each not in busy, found):
            if version_id in touched:
                touched.remove(version_id)
                before, now = self._results[version_id], Reviewed(found[version_id])
                self._results[version_id] = now
                if before is None or before.as_json() != now.as_json():
                    news.append(now)
        if touched:
            self._unreported[shot_id] = touched
        return news

    def finish(self, task: Task) -> list[Reviewed]:
        from core.usecases.importing import wait_for_queue

        wait_for_queue(self._workspace, task)
        while self._start_due():
            wait_for_queue(self._workspace, task)
        return self.finished()

    def _start_due(self) -> bool:
        for job in self._workspace.queue.jobs():
            if isinstance(job.error, StorageError):
                raise job.error  # No other review could be saved either.
        due = self._follow_up.due()
        self._assessed.clear()
        for version in due:
            self.take_up(version)
        self._assessed.clear()
        return bool(due)
