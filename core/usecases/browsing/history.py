"""A shot's rounds, matches and plays, a project's studies, and the calls behind any of them."""

from core.project.juries import KeptMatch, KeptRound, list_matches, list_rounds
from core.project.records import KeptCall, Usage
from core.project.reviews.journal import list_calls, project_usage, usage_in
from core.project.rubrics import KeptPlay, list_plays
from core.project.storage.store import Project
from core.project.studies import KeptStudy, list_studies


def jury_history(project: Project, shot_id: str) -> list[KeptRound | KeptMatch]:
    """Return a shot's rounds and matches, newest first."""
    held: list[KeptRound | KeptMatch] = [*list_rounds(project, shot_id), *list_matches(project, shot_id)]
    return sorted(held, key=lambda each: each.at)[::-1]


def play_history(project: Project, shot_id: str) -> list[KeptPlay]:
    """Return a shot's plays, newest first."""
    return list_plays(project, shot_id)[::-1]


def study_history(project: Project) -> list[KeptStudy]:
    """Return the project's studies, newest first."""
    return list_studies(project)[::-1]


def calls_behind(project: Project, owner_id: str) -> tuple[list[KeptCall], Usage, Usage]:
    """Return the calls of a round, a play or a study, what they used, and what the whole project has used."""
    usage = project.read(lambda db: usage_in(db, owner_id))
    return list_calls(project, owner_id), usage, project_usage(project)
