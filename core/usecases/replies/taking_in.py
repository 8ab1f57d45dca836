"""Puts a client's reply on its shots, all in one transaction, and once however often it is read."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.errors import BadInput
from core.ledger import acts
from core.ledger.decisions import Retake
from core.ledger.entries import Ask
from core.ledger.feedback.targets.by_rules import read_note
from core.ledger.signoff import OriginalFound, person_key, same_person
from core.project.records import Shot, Version
from core.project.shots.listing import list_shots, version_in
from core.project.shots.naming import shot_names_in
from core.project.shots.receipts import ReceivedNote, ReplyReceipt, keep_receipt_in, receipts_in
from core.project.shots.rulings import approve_in, keyed_rulings_in, rulings_in, take_back_in
from core.project.storage.store import Db, Project, id_from
from core.reports.client.reply import ClientNote, ClientShot
from core.task import Task
from core.usecases.dailies.retakes import send_back_in
from core.usecases.ledger.approvals import approval_of
from core.usecases.ledger.notes import asked_before, prepare_notes
from core.usecases.ledger.own_people import OwnPeople
from core.usecases.originals.copies import media_info
from core.usecases.originals.files import original_found
from core.usecases.replies.model import ArrivedReply, ReplyOutcome, UnplacedNote, VersionReply
from core.usecases.replies.notes import ClientNotes, ask_in, words_of
from core.usecases.replies.reply_file import saved_at
from core.usecases.reviewing.assessment import assessment_in

_SHORTEST_RANDOM_ID = 8  # Two people's notes could share a shorter id by chance.
_MAIL_NOT_READ = "The mail's own words are not read. If they hold notes too, paste those alone as feedback."


@dataclass
class _Answered:
    """A version, and what the reply says of it."""

    shot: Shot
    version: Version
    said: ClientShot | None = None  # None if only an earlier save spoke of it.
    notes: list[tuple[ClientNote, Ask]] = field(default_factory=list)  # Those that can be placed.
    moved: dict[str, Ask] = field(default_factory=dict)
    original: OriginalFound = "unchecked"


class _Rehearsed(Exception):
    """Undoes a preview's transaction, and carries out what it would have done."""


def preview_reply(project: Project, reply: ArrivedReply, by: str, name: str = "") -> ReplyOutcome:
    """Return what `take_in_reply` would do, and change nothing."""
    intake = _Intake(project, reply, by, name)

    def rehearse(db: Db) -> ReplyOutcome:
        raise _Rehearsed(intake.write(db))

    try:
        return project.write(rehearse)
    except _Rehearsed as rehearsed:
        outcome: ReplyOutcome = rehearsed.args[0]
        return outcome


def take_in_reply(project: Project, reply: ArrivedReply, by: str, task: Task, name: str = "") -> ReplyOutcome:
    """`by` records the client's decisions. `name` stands in for the client's, if they gave none."""
    intake = _Intake(project, reply, by, name)
    intake.prepare(task)
    return project.write(intake.write)


class _Intake:
    def __init__(self, project: Project, reply: ArrivedReply, by: str, name: str) -> None:
        self._project, self._reply, self._by, self._saved = project, reply, acts.named(by), saved_at(reply)
        shots = list_shots(project)
        self._known = {version.id: (shot, version) for shot in shots for version in shot.versions}
        self._answered: dict[str, _Answered] = {}
        self._unplaced: list[UnplacedNote] = []
        ever = project.read(shot_names_in)
        for said in reply.shots:
            self._sort(said, {shot.id for shot in shots}, ever)
        if reply.shots and not self._answered and not any(each.shot_id in ever for each in reply.shots):
            names = ", ".join(each.shot for each in reply.shots[:3])
            raise BadInput(
                f"This reply is about shots that {project.path.name} does not have ({names}). "
                "Give it to the project from which the client's page was made."
            )
        self._is_unnamed = not person_key(reply.name)
        self._name = name.strip() if self._is_unnamed else reply.name
        if not self._name:
            raise BadInput(
                "The client left their name out of this reply. Say whose it is, under From or with --by."
            )
        # A name is only what was typed, so it must never pass for that of one of the studio's own people.
        is_taken = self._name in OwnPeople(project, shots) or same_person(self._name, self._by)
        self._client = f"{self._name} (client)" if is_taken else self._name

    def prepare(self, task: Task) -> None:
        """Do the slow work that must come before the transaction."""
        for done, each in enumerate(self._answered.values()):
            step = task.part(done / len(self._answered), (done + 1) / len(self._answered))
            if each.notes:
                earlier = asked_before(self._project, each.version.id)
                asks = [read_note(ask, earlier) for _, ask in each.notes]
                each.moved = prepare_notes(self._project, each.version.id, asks, step)
            if each.said and each.said.decision == "approved":
                each.original = original_found(each.version.media, step)

    def write(self, db: Db) -> ReplyOutcome:
        receipts = receipts_in(db, self._reply.page)
        unread = [_MAIL_NOT_READ] * self._reply.has_other_words
        own = list(filter(self._is_own, receipts))
        if own and own[-1].saved > self._saved:
            notice = f"A later save of this reply has been read, from {own[-1].saved:%d %b %Y at %H:%M} UTC."
            return ReplyOutcome(
                client=self._client,
                is_unnamed=self._is_unnamed,
                notices=(f"{notice} This older one changes nothing.", *unread),
            )
        # What an earlier save said of a version is taken back if this one no longer lists it.
        dropped = {
            each.version_id: _Answered(*self._known[each.version_id])
            for each in own
            if each.version_id in self._known and each.version_id not in self._answered
        }
        versions, notices = [], []
        for answered in (*self._answered.values(), *dropped.values()):
            on_it = [each for each in receipts if each.version_id == answered.version.id]
            version, said = self._write_version(db, answered, on_it)
            if version.notes or version.decision or version.decision_is_new:
                versions.append(version)
                notices += [f"{version.shot}: {each}" for each in said]
        return ReplyOutcome(
            client=self._client,
            is_unnamed=self._is_unnamed,
            versions=tuple(versions),
            unplaced=tuple(self._unplaced),
            notices=(*unread, *dict.fromkeys(notices)),
        )

    def _is_own(self, receipt: ReplyReceipt) -> bool:
        """Return whether this reply takes the place of that save, and does not stand beside it."""
        return same_person(receipt.name, self._name) and receipt.browser == self._reply.browser

    def _sort(self, said: ClientShot, present: set[str], ever: dict[str, str]) -> None:
        """Set what can be placed apart from what cannot."""
        shot, version = self._known.get(said.version_id, (None, None))
        called = f"{said.shot} {said.label}".strip()
        if not (shot and version and shot.id == said.shot_id) or version.id in self._answered:
            if said.version_id in self._answered:
                reason = "The reply lists this version twice."
            elif said.shot_id in present:
                reason = "The shot has no such version. It was removed, or the reply is another project's."
            else:
                reason = (
                    "The shot has been removed." if said.shot_id in ever else "The project has no such shot."
                )
            self._unplaced += [
                UnplacedNote(shot=called, text=each, reason=reason) for each in _in_words(said)
            ]
            return
        answered = self._answered[version.id] = _Answered(shot, version, said)
        info = media_info(self._project, version.media)
        first = {each.id: each for each in reversed(said.notes)}
        for note in dict.fromkeys(said.notes):
            try:
                if note != first[note.id]:
                    raise BadInput("It has the id of another note.")
                answered.notes.append((note, ask_in(note, info, version.label)))
            except BadInput as error:
                reason = str(error).partition(". ")[0].rstrip(".") + "."
                self._unplaced.append(UnplacedNote(shot=called, text=_described(note), reason=reason))

    def _write_version(
        self, db: Db, answered: _Answered, receipts: list[ReplyReceipt]
    ) -> tuple[VersionReply, list[str]]:
        shot, version = answered.shot, version_in(db, self._project, answered.version.id)
        own = list(filter(self._is_own, receipts))
        last = own[-1] if own else None
        notes = ClientNotes(db, self._project, version, self._client, answered.moved)
        now = self._write_notes(notes, answered, receipts)
        decision = answered.said.decision if answered.said else None
        is_new = decision != (last.decision if last else None)
        theirs = [each for each in receipts if same_person(each.name, self._name) and each.decision]
        if decision and theirs and theirs[-1].saved > self._saved:
            is_new, rulings = False, last.rulings if last else ()
            notes.notices.append(f"{self._name} has decided since in another browser, and that stands.")
        else:
            has_new_notes = now != (last.notes if last else {})
            rulings = self._decide(db, answered, last, is_new=is_new, has_new_notes=has_new_notes)
        receipt = ReplyReceipt(
            page=self._reply.page,
            name=self._name,
            browser=self._reply.browser,
            saved=self._saved,
            version_id=version.id,
            decision=decision,
            rulings=rulings,
            notes=now,
        )
        if receipt != last and (last or decision or now):
            keep_receipt_in(db, self._project, shot.id, receipt, self._by)
        named = {"shot_id": shot.id, "version_id": version.id, "shot": shot.name, "label": version.label}
        found = VersionReply(
            **named, decision=decision, decision_is_new=is_new, notes=tuple(notes.arrivals())
        )
        newest = shot.versions[-1]
        behind = f"The client saw {version.label}, and {newest.label} has come since."
        disagreement = _disagreement(receipt, receipts)
        return found, [*notes.notices, *disagreement, *[behind] * (newest.id != version.id)]

    def _write_notes(
        self, notes: ClientNotes, answered: _Answered, receipts: list[ReplyReceipt]
    ) -> dict[str, ReceivedNote]:
        """Take in a version's notes, and return them by id. Any that only earlier saves had are dropped."""
        own = list(filter(self._is_own, receipts))
        before = own[-1].notes if own else {}
        ever = {note_id: note for each in own for note_id, note in each.notes.items()}
        # A note that can no longer be placed stays as it was.
        listed = {each.id for each in answered.said.notes} if answered.said else set()
        now = {note_id: note for note_id, note in before.items() if note_id in listed}
        for note, ask in answered.notes:
            digest = hashlib.sha256(note.model_dump_json().encode()).hexdigest()[:20]
            known = ever.get(note.id) or _under_another_name(note.id, digest, receipts)
            key = known.key if known else self._key("note", answered.version.id, note.id)
            now[note.id] = ReceivedNote(key=key, digest=digest)
            is_news = now[note.id] != (before.get(note.id) if note.id in ever else known)
            notes.take(key, note, ask, is_news=is_news)
        for note_id in [each for each in ever if each not in listed]:
            notes.drop(ever[note_id].key, is_news=note_id in before)
        return now

    def _decide(
        self, db: Db, answered: _Answered, last: ReplyReceipt | None, *, is_new: bool, has_new_notes: bool
    ) -> tuple[str, ...]:
        """Record the client's decision, if it is news. Return the keys of the rulings that stand for it."""
        shot_id, version_id = answered.shot.id, answered.version.id
        decision, kept = answered.said.decision if answered.said else None, last.rulings if last else ()
        events, rulings = keyed_rulings_in(db, shot_id), rulings_in(db, shot_id)
        standing = [events[key] for key in kept if events.get(key) in rulings]
        if not is_new:
            # Their new notes would outdate an approval that they still give. An overruled one stays so.
            if not (decision == "approved" and has_new_notes and standing):
                return kept
            since = list(rulings.values())[list(rulings).index(standing[-1]) :]
            if any(isinstance(each, Retake) and each.version_id == version_id for each in since):
                return kept
        if decision is None:
            for event_id in standing:
                take_back_in(db, self._project, shot_id, version_id, event_id, self._by)
            return ()
        key = self._key(decision, version_id, self._saved.isoformat(), *kept)
        if decision == "changes":
            send_back_in(db, self._project, version_id, self._by, client=self._client, key=key)
        else:
            found = assessment_in(db, self._project, version_id)
            approval = approval_of(found, "client approved", self._by, answered.original, client=self._client)
            approve_in(db, self._project, shot_id, approval, key)
        return (key,) if is_new else (*kept, key)

    def _key(self, *parts: str) -> str:
        """Every copy of the project derives the same key, and no reply can choose one that is in use."""
        return id_from("client", self._reply.page, person_key(self._name), self._reply.browser or "", *parts)


def _disagreement(receipt: ReplyReceipt, receipts: list[ReplyReceipt]) -> Iterator[str]:
    """Say who has decided otherwise, since a shot shows only one decision."""
    latest = {person_key(each.name): each for each in receipts}
    for other in latest.values():
        if (
            not same_person(other.name, receipt.name)
            and receipt.decision
            and other.decision not in (None, receipt.decision)
        ):
            did = "approved it" if other.decision == "approved" else "asked for changes"
            yield f"{other.name} {did} on the same page, so the two disagree."


def _under_another_name(note_id: str, digest: str, receipts: list[ReplyReceipt]) -> ReceivedNote | None:
    """Return the very same note, if it came before the client corrected their name."""
    same = (
        each.notes[note_id]
        for each in receipts
        if note_id in each.notes and len(note_id) >= _SHORTEST_RANDOM_ID
    )
    return next((each for each in same if each.digest == digest), None)


def _in_words(said: ClientShot) -> Iterator[str]:
    if said.decision:
        yield "(Approved)" if said.decision == "approved" else "(Changes asked for)"
    yield from map(_described, said.notes)


def _described(note: ClientNote) -> str:
    return words_of(note) or ("(A drawing)" if note.strokes else "(Empty)")
