"""Playing a match at one machine, turn by turn. A turn that fails can be played again."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from core.errors import BadInput
from core.judges.jury.matches import Match, MatchMode, MatchTurn, Move, Terms
from core.judges.jury.round import Jury
from core.project.juries import Docket, KeptMatch, KeptRound, begin_match, get_match, keep_move
from core.project.reviews.journal import OwnJournal
from core.task import Task
from core.usecases.contests.exhibits import attempt_from, exhibit_of_file
from core.usecases.contests.generating import generator_for, save_generated
from core.usecases.contests.jury import put_to_jury
from core.usecases.reviewing.workspace import Workspace


def start_match(
    workspace: Workspace, shot_id: str, mode: MatchMode, players: Sequence[str], rounds: int, size: str | None
) -> str:
    """Begin a match and return its id. Attempts are generated at `size`, or imported if it is None."""
    engine = generator_for(workspace, size).engine if size else None
    try:
        terms = Terms(mode=mode, players=tuple(map(str.strip, players)), rounds=rounds, engine=engine)
    except ValidationError as error:
        raise BadInput(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    return begin_match(workspace.project, shot_id, terms, workspace.person)


def may_import(match: Match) -> bool:
    """Return whether this turn may use a file. In a generated match, only a duel's target may."""
    turn = match.turn
    return turn is not None and turn.part is not None and not (match.terms.engine and turn.player)


def play_file(
    workspace: Workspace, shot_id: str, match_id: str, path: Path, prompt: str, task: Task
) -> KeptMatch:
    """Play this turn with a file. `prompt` is the one that made the picture, if the player gives it."""
    kept = get_match(workspace.project, shot_id, match_id)
    turn = _picture_due(kept.match)
    if not may_import(kept.match):
        raise BadInput("Every attempt in this match comes from its generator. Type a prompt instead.")
    return _play(workspace, kept, path, prompt, turn.player or "", task)


def play_prompt(workspace: Workspace, shot_id: str, match_id: str, prompt: str, task: Task) -> KeptMatch:
    project = workspace.project
    kept = get_match(project, shot_id, match_id)
    _picture_due(kept.match)  # Refuses before a picture is paid for.
    engine = kept.match.terms.engine
    if engine is None:
        raise BadInput("This match's pictures are imported. Choose a file instead.")
    generator = generator_for(workspace, engine.size)
    if generator.engine != engine:
        raise BadInput(
            f"This match began with {engine.model}, and every attempt must come from that model on the same "
            "server. Make it the generator again on the Models page."
        )
    path = save_generated(project, generator.generate(prompt, OwnJournal(project, match_id), task))
    return _play(workspace, kept, path, prompt, engine.model, Task())


def score_round(workspace: Workspace, shot_id: str, match_id: str, jury: Jury, task: Task) -> KeptRound:
    match = get_match(workspace.project, shot_id, match_id).match
    turn = match.turn
    target = match.target(turn.number) if turn and turn.part is None else None
    if turn is None or target is None:
        raise BadInput("No round of this match is waiting for the jury.")
    attempts = tuple(move.exhibit for move in match.attempts(turn.number))
    docket = Docket(target=target.exhibit, attempts=attempts, match_id=match_id, number=turn.number)
    return put_to_jury(workspace, shot_id, docket, jury, task)


def _picture_due(match: Match) -> MatchTurn:
    if match.turn is None or match.turn.part is None:
        raise BadInput("This match is not waiting for a picture.")
    return match.turn


def _play(
    workspace: Workspace, kept: KeptMatch, path: Path, prompt: str, maker: str, task: Task
) -> KeptMatch:
    project, shot_id, match, turn = workspace.project, kept.shot_id, kept.match, _picture_due(kept.match)
    # A duel's attempts are takes for the shot. In Attack and Defend, each round is about something else.
    if turn.part == "attempt" and match.terms.mode == "duel":
        exhibit = attempt_from(project, shot_id, path, maker, task)
    else:
        exhibit = exhibit_of_file(project, path, task)
    # The picture is renamed, because its file's name could give the secret prompt away.
    named = exhibit.model_copy(update={"name": turn.player if turn.part == "attempt" else "Target"})
    assert turn.part
    move = Move(number=turn.number, part=turn.part, player=turn.player, exhibit=named, prompt=prompt.strip())
    keep_move(project, shot_id, match.id, move, workspace.person)
    return get_match(project, shot_id, match.id)
