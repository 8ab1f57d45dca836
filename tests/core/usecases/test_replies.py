"""A client's reply, read into a real project."""

import base64
import json
import random
import re
import shutil
from contextlib import suppress
from email.message import EmailMessage
from functools import partial
from html import escape
from textwrap import fill, indent

import pytest

from core.errors import BadInput
from core.ledger.entries import Ask
from core.project import Project, list_shots, read_ledger
from core.project.shots.naming import remove_shot, rename_shot
from core.reports.client.reply import COPY_END, COPY_START
from core.task import Task
from core.usecases.conversation.amending import edit_note
from core.usecases.dailies.retakes import send_back
from core.usecases.importing.versions import add_version
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.fixes import mark_fix
from core.usecases.ledger.notes import add_note
from core.usecases.replies import is_a_reply, preview_reply, read_reply, take_in_reply
from core.usecases.reviewing.assessment import assess
from core.usecases.teamwork import merge_project
from tests.support.media import flat, write_film
from tests.support.replies import ARROW, reply_text, said_of


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("show")
    with Project(folder / "show.stopline", create=True) as project:
        for number, name in enumerate(("sh010_v001", "sh020_v001")):
            film = write_film(folder / f"{name}.mov", [flat((number * 90, 40, 0))] * 24)
            add_version(project, film, Task(), maker="Ada")
    return folder


@pytest.fixture
def project(made, tmp_path):
    shutil.copytree(made, tmp_path / "a")
    with Project(tmp_path / "a" / "show.stopline") as opened:
        yield opened


def first(project, place=0):
    return list_shots(project)[place].versions[0]


def give(project, *notes, decision=None, **others):
    text = reply_text(said_of(first(project), *notes, decision=decision), **others)
    return take_in_reply(project, read_reply(text), "Lea", Task())


def ledger(project, place=0):
    return read_ledger(project, list_shots(project)[place].id)


def fixes(project):
    return [(each.text, each.frame, each.by) for each in ledger(project).open]


def events(project):
    return project.rows("select count(*) from events")[0][0]


DARK, RAIN = {"id": "n1", "text": "Too dark", "frame": 3}, {"id": "n2", "text": "More rain", "frame": 9}


def test_each_note_lands_once_on_its_shot_and_frame(project):
    drawn = {"id": "n1", "frame": 7, "last_frame": 9, "strokes": [ARROW]}
    thanks = {"id": "n2", "text": "Lovely, thanks all"}
    reply = read_reply(reply_text(said_of(first(project), DARK), said_of(first(project, 1), drawn, thanks)))
    rename_shot(project, first(project, 1).shot_id, "sh025", "Lea")
    before = events(project)
    preview = preview_reply(project, reply, "Lea")
    assert events(project) == before
    assert take_in_reply(project, reply, "Lea", Task()) == preview
    assert preview.summary == "From Lin: 2 fixes and 1 comment."
    (fix,), (comment,) = ledger(project, 1).fixes, ledger(project, 1).comments
    assert (fix.frame, fix.last_frame, fix.strokes[0].tool, fix.audience) == (7, 9, "arrow", "client")
    assert (comment.text, fixes(project)) == (thanks["text"], [("Too dark", 3, "Lin")])
    after = events(project)
    assert take_in_reply(project, reply, "Lea", Task()).summary == "From Lin: nothing new."
    assert events(project) == after


def test_a_later_save_edits_and_withdraws_and_an_older_one_undoes_nothing(project):
    give(project, DARK, RAIN)
    later = give(project, DARK | {"text": "Too bright", "frame": 5}, {"id": "n3", "text": "Fog"}, minute=5)
    assert later.summary == "From Lin: 1 fix, 1 note edited and 1 note withdrawn."
    assert "older one changes nothing" in give(project, DARK, RAIN).notices[0]
    assert fixes(project) == [("Too bright", 5, "Lin"), ("Fog", None, "Lin")]
    take_in_reply(project, read_reply(reply_text(minute=9)), "Lea", Task())
    assert not fixes(project)


def test_reading_again_leaves_the_leads_work_alone(project):
    give(project, DARK, RAIN, decision="changes")
    assert assess(project, first(project).id).decision.client == "Lin"
    edit_note(project, first(project).shot_id, "F1", "Lift the shadows", "Lea")
    mark_fix(project, first(project).shot_id, "F2", "fixed", "Lea")
    sign_off(project, first(project).id, "Lea", "Agreed on the phone.")
    give(project, DARK, RAIN, decision="changes", minute=5)
    assert fixes(project) == [("Lift the shadows", 3, "Lin")]
    assert assess(project, first(project).id).decision.kind == "approved"


def test_an_approval_outlasts_its_own_notes_but_not_a_retake(project):
    version_id = first(project).id
    for minute, notes in enumerate(([DARK], [DARK, RAIN])):
        give(project, *notes, decision="approved", minute=minute)
        found = assess(project, version_id)
        assert (found.decision.kind, found.decision.client, found.signed_off) == ("approved", "Lin", None)
    send_back(project, version_id, "Lea")
    give(project, DARK, decision="approved", minute=5)
    assert len(assess(project, version_id).approvals) == 2


def test_an_approval_that_the_client_takes_off_no_longer_stands(project):
    give(project, decision="approved")
    give(project, minute=1)
    assert assess(project, first(project).id).decision is None


def test_two_people_both_count_and_a_corrected_name_adds_nothing(project):
    unique = RAIN | {"id": "4f1c9a7be2d0"}
    give(project, DARK, unique)
    give(project, DARK, name="ADA\u202e")
    give(project, unique, name="Lin Wu", minute=3)
    assert [by for *_, by in fixes(project)] == ["Lin", "Lin", "ADA (client)"]


def test_two_people_who_decide_differently_are_pointed_out(project):
    give(project, decision="changes")
    (notice,) = give(project, decision="approved", name="Sam").notices
    assert notice == "sh010: Lin asked for changes on the same page, so the two disagree."
    assert assess(project, first(project).id).decision.sentence == "Sent back by the client, Lin."
    give(project, decision="approved", name="LIN", minute=1)
    assert assess(project, first(project).id).decision.kind == "approved"


def test_one_reply_read_in_two_copies_merges_to_one(project, made, tmp_path):
    shutil.copytree(made, tmp_path / "b")
    give(project, DARK, {"id": "n2", "text": "Thanks!"}, decision="changes")
    sign_off(project, first(project).id, "Lea", "Agreed.")
    with Project(tmp_path / "b" / "show.stopline") as copy:
        give(copy, DARK, {"id": "n2", "text": "Thanks!"}, decision="changes")
    merge_project(project, tmp_path / "b" / "show.stopline", Task())
    found = assess(project, first(project).id)
    assert (len(found.ledger.fixes), len(found.ledger.comments), len(found.retakes)) == (1, 1, 1)
    assert found.decision.kind == "approved"


def test_answers_join_only_the_threads_that_the_client_may_see(project):
    version = first(project)
    shared, secret, done = (
        add_note(project, version.id, Ask(text=text), "Lea", Task(), audience=audience)
        for text, audience in (("Title at 85 px", "client"), ("Hide the seam", "internal"), ("Fog", "shared"))
    )
    mark_fix(project, version.shot_id, done.id, "fixed", "Lea")
    outcome = give(
        project,
        {"id": "a", "about": shared.key, "chosen": "40 px"},
        {"id": secret.key, "about": secret.key, "text": "More rain"},
        {"id": "c", "about": done.key, "text": "Still too foggy"},
    )
    assert [each.kind for each in outcome.versions[0].notes] == ["answer", "fix", "reply"]
    threads = [(each.text, [reply.text for reply in each.replies]) for each in ledger(project).open]
    assert threads == [
        ("Title at 85 px", ["Chose: 40 px."]),
        ("Hide the seam", []),
        ("Fog", ["Still too foggy"]),
        ("More rain", []),
    ]


def test_what_cannot_be_placed_is_listed_and_the_rest_comes_in(project):
    gone = first(project, 1)
    remove_shot(project, gone.shot_id, "Lea")
    huge = {"id": "n4", "frame": 1, "strokes": [ARROW | {"points": [[0, 1]] * 20_001}]}
    notes = DARK, DARK | {"text": "Other"}, RAIN | {"frame": 24}, {"id": "n3"}, huge
    text = reply_text(said_of(first(project), *notes), said_of(gone, RAIN, decision="approved"))
    outcome = take_in_reply(project, read_reply(text), "Lea", Task())
    assert fixes(project) == [("Too dark", 3, "Lin")]
    assert [each.reason for each in outcome.unplaced] == [
        "It has the id of another note.",
        "v001 has no frame 24.",
        "It has neither words nor a drawing.",
        "Its drawing has over 20,000 points.",
        *["The shot has been removed."] * 2,
    ]


def test_text_stays_text(project):
    give(project, DARK | {"text": "<b>Too</b> \u202edark\x1b\ud800\r\n=1+1"})
    assert fixes(project)[0][0] == "<b>Too</b> dark\N{REPLACEMENT CHARACTER}\n=1+1"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text + " " * (4 << 20), "over 4 MB"),
        (lambda text: text[:-9], "cut short"),
        (lambda text: text.replace('"Too dark"', "[" * 100_000), "nested too deeply"),
        (lambda text: text.replace('"frame": 3', '"frame": NaN'), "NaN is no number"),
        (lambda text: text.replace('"frame": 3', '"frame": "3"'), "shots.0.notes.0.frame"),
        (lambda text: text.replace('"stopline_reply": 1', '"stopline_reply": 2'), "newer Stopline"),
        (lambda text: text.replace("2027-", "soon"), "when it was saved"),
        (lambda text: text.replace('"Lin"', '" \\u200b"'), "left their name out"),
        (lambda text: text.replace('_id": "', '_id": "x'), "does not have"),
    ],
)
def test_a_bad_reply_is_refused_and_changes_nothing(project, change, message):
    before = events(project)
    with pytest.raises(BadInput, match=message):
        take_in_reply(project, read_reply(change(reply_text(said_of(first(project), DARK)))), "Lea", Task())
    assert events(project) == before


def test_a_reply_is_known_by_its_content(project, tmp_path):
    text = json.dumps(
        json.loads(reply_text(said_of(first(project), DARK | {"text": "Un café. " * 999}))),
        sort_keys=True,
        ensure_ascii=False,
    )
    for name, encoding in (("x.reply (1).json", "utf-8-sig"), ("notes.txt", "utf-16"), ("old.txt", "cp1252")):
        (tmp_path / name).write_text(text, encoding=encoding)
        assert is_a_reply(tmp_path / name) and read_reply(tmp_path / name) == read_reply(text)
    (tmp_path / "mail.txt").write_text(f"Hi,\n{reply_text()}\nThanks")
    assert is_a_reply(tmp_path / "mail.txt")
    assert read_reply(f"Hi,\n{text}\nThanks").shots == read_reply(text).shots
    assert not any(map(is_a_reply, (tmp_path, tmp_path / "none.json", "What is a stopline_reply?")))


def mail(text="See attached.", *attached, html=False):
    message = EmailMessage()
    message["From"], message["Subject"] = "lin@example.com", "Re: review"
    message.set_content(text, subtype="html" if html else "plain")
    for each in attached:
        if isinstance(each, EmailMessage):
            message.add_attachment(each)
        else:
            message.add_attachment(each.encode("utf-16"), "application", "octet-stream", filename="Lin.dat")
    return message


def copied(text):
    return f"{COPY_START}\n{base64.encodebytes(text.encode()).decode()}{COPY_END}"


@pytest.mark.parametrize(
    "mailed",
    [
        lambda new, old: mail("Here.", new),
        lambda new, old: mail(copied(old), new, old),
        lambda new, old: mail("Forwarded.", mail("Here.", new)),
        lambda new, old: mail(f"Hi {{name}},\n{new}\n> {old}"),
        lambda new, old: mail("Hi,\n" + indent(fill(copied(new), 50, break_on_hyphens=False), "> > ")),
        lambda new, old: mail(
            "<blockquote>" + copied(new).replace("\n", "<br>") + "</blockquote>", html=True
        ),
        lambda new, old: mail(f"<p>Hi,</p><p>{escape(new)}</p>", html=True),
    ],
)
def test_a_reply_is_read_from_a_saved_mail(project, tmp_path, mailed):
    note = DARK | {"text": "Too <b>dark</b> 😀"}
    new, old = (reply_text(said_of(first(project), each), minute=n) for n, each in ((1, note), (0, RAIN)))
    (path := tmp_path / "Re review.eml").write_bytes(bytes(mailed(new, old)))
    assert is_a_reply(path)
    (notice,) = take_in_reply(project, read_reply(path), "Lea", Task()).notices
    assert fixes(project) == [(note["text"], 3, "Lin")] and "own words are not read" in notice
    assert not take_in_reply(project, read_reply(new), "Lea", Task()).has_news


def test_a_mail_with_no_reply_is_feedback_and_one_with_two_or_half_of_one_is_refused(tmp_path):
    (path := tmp_path / "mail.eml").write_bytes(bytes(mail("sh010 is too dark.", "{}")))
    assert not is_a_reply(path)
    path.write_bytes(bytes(mail("Ours.", reply_text(), reply_text(name="Sam"))))
    for source, message in ((path, "holds 2 replies"), (copied(reply_text())[:-30], "cut short")):
        assert is_a_reply(source)
        with pytest.raises(BadInput, match=message):
            read_reply(source)


@pytest.mark.parametrize("order", [1, -1])
def test_one_person_in_two_browsers_keeps_the_notes_of_both_and_the_later_decision(project, order):
    saves = [
        partial(give, project, DARK, decision="changes"),
        partial(give, project, RAIN | {"id": "n1"}, decision="approved", minute=5, browser="phone"),
    ]
    for save in saves[::order] * 2:
        outcome = save()
    assert not outcome.has_news and len(fixes(project)) == 2
    found = assess(project, first(project).id)
    assert (len(found.retakes), len(found.approvals)) == (order > 0, 1)
    # A note that is read after an approval outdates it, as any new note does.
    assert (found.decision and found.decision.kind) == ("approved" if order > 0 else None)


def test_saves_read_in_any_order_leave_the_last_ones_notes(project):
    texts = ["Too dark", "More rain", "Lovely", ""]
    for seed in range(5):
        pick, name = random.Random(seed), f"Client {seed}"
        saves = [
            [
                {
                    "id": f"n{number}",
                    "text": text,
                    "frame": pick.randrange(3),
                    "strokes": [ARROW] * (not text),
                }
                for number, text in enumerate(pick.choices(texts, k=4))
                if pick.random() < 0.7
            ]
            for _ in range(4)
        ]
        for minute in (*pick.choices(range(4), k=4), 3, pick.randrange(4)):
            give(project, *saves[minute], name=name, minute=minute)
        kept = ledger(project)
        found = [
            (each.text, each.frame, each in kept.fixes)
            for each in (*kept.fixes, *kept.comments)
            if each.by == name
        ]
        assert sorted(found) == sorted(
            (each["text"], each["frame"], each["text"] != "Lovely") for each in saves[3]
        ), seed


def test_a_mangled_reply_is_read_or_refused_but_never_crashes(project):
    good = reply_text(
        said_of(first(project), DARK | {"strokes": [ARROW]}, RAIN | {"about": "x"}, decision="changes")
    )
    junk = ["null", "1e999", "-1", "[]", "{}", '""', "true", '"\\ud800"', "9" * 5000, '"\\u0000"', "0.5"]
    values = [found.span() for found in re.finditer(r'(?<=: )(?:"[^"]*"|[\d.]+)', good)]
    read = 0
    for seed in range(150):
        pick = random.Random(seed)
        start, end = pick.choice(values)
        with suppress(BadInput):
            read += bool(
                preview_reply(project, read_reply(good[:start] + pick.choice(junk) + good[end:]), "Lea")
            )
    assert read and not fixes(project)
