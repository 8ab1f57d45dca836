"""What a merge does to a shot's fixes, conversation and decisions, in sentences for its preview."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.ledger.conversation.model import NoteReply, ShotComment
from core.ledger.decisions import Retake, VersionRuling
from core.ledger.model import Fix, Ledger, Remark
from core.spec.words import excerpt, tidy
from core.usecases.conversation.record import is_withdrawn
from core.wording import words_for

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
        )
        return [f"{len(lines)} {one if len(lines) == 1 else many}" for lines, one, many in named if lines]

    @property
    def lines(self) -> list[str]:
        return [line for lines in vars(self).values() for line in lines]


def news_of(
    before: Ledger, after: Ledger, rulings: list[VersionRuling], labels: Mapping[str, str]
) -> ShotNews:
    """`rulings` are the retakes and approvals that came, and `labels` has each version's label by its id."""
    known = {each.key: each for each in before.remarks()}
    said: dict[str, list[str]] = {}
    for remark in after.remarks():
        if remark.id and (found := _news_about(known.get(remark.key), remark)):
            said.setdefault(found[0], []).append(found[1])
    for each in rulings:
        who, label = each.client or each.by, labels.get(each.version_id, "A version")
        reason = f": {excerpt(tidy(each.reason))}" if each.reason else "."
        topic, done = ("retakes", "sent back") if isinstance(each, Retake) else ("approvals", each.kind)
        said.setdefault(topic, []).append(f"{label} is {done.removeprefix('client ')} by {who}{reason}")
    return ShotNews(**{topic: tuple(lines) for topic, lines in said.items()})


def _news_about(was: Remark | None, now: Remark) -> tuple[str, str] | None:
    """Return the field of `ShotNews` that a fix, a comment or a reply belongs in, and its sentence."""
    words = excerpt(tidy(_headline(now)))
    if isinstance(now, ShotComment) and now.withdrawn_by:
        is_news = was and not is_withdrawn(was)
        return ("withdrawn", f"{now.id} is withdrawn by {now.withdrawn_by}: {words}") if is_news else None
    if was is None and isinstance(now, NoteReply):
        return "replies", f"{now.by} replies to {now.id.partition('.')[0]}: {words}"
    if was is None and isinstance(now, ShotComment):
        return "comments", f"{now.by} comments: {words}"
    if was is None:
        return None
    if (
        isinstance(was, Fix)
        and isinstance(now, Fix)
        and (was.state in _UNSETTLED) != (now.state in _UNSETTLED)
    ):
        by = f" by {now.history[-1].by}" if now.history[-1].by else ""
        if now.state not in _UNSETTLED:
            return "closed", f"{now.id} is closed{by} ({words_for(now.state).lower()}): {words}"
        if was.state not in ("suggested", "lapsed"):
            return "reopened", f"{now.id} is opened again{by}: {words}"
    changes = _changes(was, now)
    return ("changed", f"{now.id} is {' and '.join(changes)}: {words}") if changes else None


def _changes(was: Remark, now: Remark) -> list[str]:
    if is_withdrawn(was):
        return ["brought back"]
    is_written = not isinstance(now, Fix) or now.kind == "note"
    places = [
        [getattr(each, name, None) for name in ("frame", "last_frame", "region")] for each in (was, now)
    ]
    found = {
        "made a fix" if isinstance(now, Fix) else "made a comment": type(was) is not type(now),
        "edited": is_written and was.text != now.text,
        "moved": is_written and places[0] != places[1],
        "made internal" if now.audience == "internal" else "shared": was.audience != now.audience,
        "given a picture": bool(set(now.attachments) - set(was.attachments)),
    }
    return [words for words, happened in found.items() if happened]


def _headline(remark: Remark) -> str:
    if isinstance(remark, Fix):
        return remark.text or remark.target if remark.kind == "note" else remark.target or remark.text
    return remark.text
