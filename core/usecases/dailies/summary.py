"""What dailies end in: each artist's decisions and notes, ready to be pasted into a message."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.ledger.conversation.model import ShotComment
from core.ledger.model import Fix
from core.project.shots.listing import natural_order
from core.project.shots.naming import name_key
from core.project.storage.store import Project
from core.usecases.dailies.model import ArtistSummary, DailiesSummary, Playlist, SummedShot
from core.usecases.ledger.for_leads import board_row
from core.usecases.reviewing.assessment import Assessment
from core.wording import frames_in_words

NO_ARTIST = "Nobody assigned"


def sum_up(project: Project, playlist: Playlist) -> DailiesSummary:
    """Return how the playlist's versions stand now. A version that has been removed is left out."""
    shots: dict[str, list[SummedShot]] = defaultdict(list)
    spelt: dict[str, str] = {}
    version_ids = {item.version.id for item in playlist.items}
    for shot_id in dict.fromkeys(item.shot.id for item in playlist.items):
        row = board_row(project, shot_id)
        seen = [each for each in (row.versions if row else ()) if each.version.id in version_ids]
        for found in seen:
            summed = _summed(found)
            # Open notes are listed once, under the newest version. An older one was often only a comparison.
            if found is not seen[-1]:
                summed = replace(summed, notes=(), judges_fixes=0)
            if found is seen[-1] or summed.decision or summed.comments:
                artist = found.shot.details.assignee or found.version.maker
                spelt.setdefault(name_key(artist), artist)
                shots[name_key(artist)].append(summed)
    in_order = sorted(shots, key=lambda key: (not key, natural_order(key)))
    return DailiesSummary(
        playlist.title, tuple(ArtistSummary(spelt[key], tuple(shots[key])) for key in in_order)
    )


def _summed(found: Assessment) -> SummedShot:
    shot, version, ledger = found.shot, found.version, found.ledger
    waiting = sorted(ledger.open, key=lambda fix: (fix.asked_in != version.ordinal, fix.frame or 0))
    earlier = (fix for fix in waiting if fix.asked_in != version.ordinal)
    return SummedShot(
        shot=shot.name,
        label=version.label,
        decision=found.decision,
        notes=tuple(fix for fix in waiting if fix.source == "person"),
        comments=tuple(each for each in ledger.comments if each.round == version.ordinal),
        judges_fixes=sum(fix.source != "person" for fix in waiting),
        asked_on={fix.key: shot.name_of(fix.asked_in).label for fix in earlier},
    )


def summary_text(summary: DailiesSummary | ArtistSummary) -> str:
    if isinstance(summary, DailiesSummary):
        return "\n\n".join([f"Dailies: {summary.title}", *map(summary_text, summary.artists)])
    lines = (line for shot in summary.shots for line in summed_lines(shot))
    return "\n".join([f"{summary.artist or NO_ARTIST}: {tally_of(summary.shots)}", *lines])


def tally_of(shots: Iterable[SummedShot]) -> str:
    """Return a count of decisions, such as "2 approved, 1 sent back"."""
    counts = Counter(each.decision.kind if each.decision else "" for each in shots)
    words = {"approved": "approved", "retake": "sent back", "": "undecided"}
    return ", ".join(f"{counts[kind]} {word}" for kind, word in words.items() if counts[kind])


def summed_lines(shot: SummedShot) -> Iterator[str]:
    """Yield the line for a shot's decision, and then one for each of its notes."""
    yield f"  {shot.shot} {shot.label}: {shot.decision.sentence if shot.decision else 'No decision.'}"
    yield from (_line(note, shot.asked_on.get(note.key, "")) for note in shot.notes)
    yield from (_line(comment, "") for comment in shot.comments)
    if shot.judges_fixes:
        yield f"    The judges have {shot.judges_fixes} open {'fix' if shot.judges_fixes == 1 else 'fixes'}."


def _line(said: Fix | ShotComment, label: str) -> str:
    frames = "" if said.frame is None else frames_in_words(said.frame, said.last_frame or said.frame)
    place = " ".join(filter(None, (said.id, frames, label and f"on {label}")))
    words = " ".join(said.text.split()) or (
        f"{said.target}: {said.wanted}" if isinstance(said, Fix) and said.target else ""
    )
    return f"    {place}: {' '.join(filter(None, (words, '[drawing]' * bool(said.strokes))))} ({said.by})"
