"""What a merge does to a shot's fixes, conversation and decisions, in sentences for its preview."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.ledger.conversation.model import NoteReply, ShotComment
from core.ledger.decisions import Retake, VersionRuling
from core.ledger.model import Fix, Ledger, Remark
from core.spec.words import excerpt, tidy
from core.usecases.conversation.record import is_withdrawn, round_of
from core.wording import subject_of, words_for

_UNSETTLED = ("open", "stopped")


@dataclass(frozen=True)
class ShotNews:
    """Each field has a sentence for each thing that came."""

    closed: tuple[str, ...] = ()
    reopened: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()  # What was edited, moved, shared or brought back.
    comments: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    retakes: tuple[str, ...] = ()
    approvals: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()  # The retakes and approvals that were taken back.

    @property
    def counts(self) -> list[str]:
        named = (
            (self.closed, "fix closed", "fixes closed"),
            (self.reopened, "fix reopened", "fixes reopened"),
            (self.withdrawn, "note withdrawn", "notes withdrawn"),
            (self.changed, "note changed", "notes changed"),
            (self.comments, "comment", "comments"),
            (self.replies, "reply", "replies"),
            (self.retakes, "retake", "retakes"),
            (self.approvals, "approval", "approvals"),
            (self.undone, "decision undone", "decisions undone"),
        )
        return [f"{len(lines)} {one if len(lines) == 1 else many}" for lines, one, many in named if lines]

    @property
    def lines(self) -> list[str]:
        return [line for lines in vars(self).values() for line in lines]


@dataclass(frozen=True)
class ShotStanding:
    """A shot before or after a merge."""

    ledger: Ledger = field(default_factory=Ledger)
    rulings: tuple[VersionRuling, ...] = ()
    version_ids: Mapping[int, str] = field(default_factory=dict)  # By round, which a merge may change.

    def place_of(self, remark: Remark) -> tuple[object, ...]:
        if isinstance(remark, NoteReply):
            return ()
        version_id = self.version_ids.get(round_of(remark))
        return version_id, remark.frame, remark.last_frame, remark.region, remark.strokes


def news_of(before: ShotStanding, after: ShotStanding, labels: Mapping[str, str]) -> ShotNews:
    """`labels` has each version's label by its id."""
    known = {each.key: each for each in before.ledger.remarks()}
    said: dict[str, list[str]] = defaultdict(list)
    for remark in (each for each in after.ledger.remarks() if each.id):
        was = known.get(remark.key)
        is_moved = was is not None and before.place_of(was) != after.place_of(remark)
        if found := _news_about(was, remark, is_moved=is_moved):
            said[found[0]].append(found[1])
    # Rulings are compared by what they say, because two copies may each have read one client's reply.
    then, now = (Counter(_in_words(it, labels) for it in each.rulings) for each in (before, after))
    for topic, label, done, reason in (now - then).elements():
        said[topic].append(f"{label} is {done}" + (f": {excerpt(tidy(reason))}" if reason else "."))
    said["undone"] = [f"{label} is no longer {done}." for _, label, done, _ in then - now]
    return ShotNews(**{topic: tuple(lines) for topic, lines in said.items()})


def _in_words(ruling: VersionRuling, labels: Mapping[str, str]) -> tuple[str, str, str, str]:
    """Return the field of `ShotNews` that a ruling belongs in, its version, what was done, and why."""
    topic, done = ("retakes", "sent back") if isinstance(ruling, Retake) else ("approvals", ruling.kind)
    done = f"{done.removeprefix('client ')} by {ruling.client or ruling.by}"
    return topic, labels.get(ruling.version_id, "A version"), done, ruling.reason


def _news_about(was: Remark | None, now: Remark, *, is_moved: bool) -> tuple[str, str] | None:
    """Return the field of `ShotNews` that a fix, a comment or a reply belongs in, and its sentence."""
    words = excerpt(tidy(subject_of(now) if isinstance(now, Fix) else now.text))
    if isinstance(now, ShotComment) and now.withdrawn_by:
        is_news = was and not is_withdrawn(was)
        return ("withdrawn", f"{now.id} is withdrawn by {now.withdrawn_by}: {words}") if is_news else None
    if was is None and isinstance(now, NoteReply):
        return "replies", f"{now.by} replies to {now.id.partition('.')[0]}: {words}"
    if was is None and isinstance(now, ShotComment):
        return "comments", f"{now.by} comments: {words}"
    if was is None:
        return None
    if isinstance(was, Fix) and isinstance(now, Fix):
        by = "".join(f" by {step.by}" for step in now.history[-1:] if step.by)
        was_open, is_open = was.state in _UNSETTLED, now.state in _UNSETTLED
        if was_open and not is_open:
            return "closed", f"{now.id} is closed{by} ({words_for(now.state).lower()}): {words}"
        if is_open and not was_open and was.state not in ("suggested", "lapsed"):
            return "reopened", f"{now.id} is opened again{by}: {words}"
    changes = _changes(was, now, is_moved=is_moved)
    called = now.id if type(was) is type(now) or is_withdrawn(was) else was.id
    return ("changed", f"{called} is {' and '.join(changes)}: {words}") if changes else None


def _changes(was: Remark, now: Remark, *, is_moved: bool) -> list[str]:
    if is_withdrawn(was):
        return ["brought back"]
    is_written = not isinstance(now, Fix) or now.kind == "note"
    found = {
        "made a fix" if isinstance(now, Fix) else "made a comment": type(was) is not type(now),
        "edited": is_written and was.text != now.text,
        "moved": is_written and is_moved,
        "made internal" if now.audience == "internal" else "shared": was.audience != now.audience,
        "given a picture": bool(set(now.attachments) - set(was.attachments)),
    }
    return [words for words, happened in found.items() if happened]
