"""What a mail asks for, apart from its signature and the mails that it quotes."""

from email.message import EmailMessage

import pytest

from core.ledger.feedback.files import feedback_document
from core.ledger.feedback.lists.shots import ShotVersion
from core.ledger.feedback.split import split_document, split_feedback
from tests.support.feedback import film, notes

ROOF, RAIN = (48, None, "roof flickers"), (96, None, "more rain")
WROTE = "On Tue, 9 Jan 2024 at 09:15, Ada <ada@studio.test> wrote:\n"
HEADER = "From: Ada\nSent: 9 January 2024 09:15\nTo: Lin\nSubject: cut 2\n\n"


@pytest.mark.parametrize(
    "rest",
    [
        f"{WROTE}> We fixed the gate at 0:07.\n>\n> {WROTE}>> 0:07 gate sticks",
        f"-----Original Message-----\n{HEADER}0:07 gate sticks",
        f"Kind regards\nLin Zhao\nProducer | Acme\n+44 20 7946 0000\n\n{HEADER}We fixed the gate at 0:07.",
        f"Sent from my iPhone\n\n> {WROTE}> 0:07 gate sticks",
    ],
)
def test_an_earlier_mail_and_a_signature_are_listed_but_not_asked_for(rest):
    text = f"0:02 roof flickers\n\n{rest}"
    assert notes(text) == [ROOF]
    feedback = split_feedback(text, film())
    assert any("gate" in each.ask.text for each in feedback.pieces)
    assert "earlier mail" in " ".join(feedback.notices)


@pytest.mark.parametrize(
    "text",
    [
        f"{WROTE}> Is the gate at 0:07 fine?\n\n0:02 roof flickers\n> And the sky?\n0:04 more rain",
        f"0:02 roof flickers\n\n---------- Forwarded message ---------\n{HEADER}0:04 more rain",
        f"{HEADER}0:02 roof flickers\n0:04 more rain\n\n{HEADER}0:07 gate sticks",
        "Date: 8 January\n0:02 roof flickers\n\nDate: 9 January\n0:04 more rain",
        "> 0:02 roof flickers\n> 0:04 more rain",
        "0:02 roof flickers\n\nThanks,\nLin\n0:04 more rain",
    ],
)
def test_a_forwarded_mail_and_answers_between_quotes_are_asked_for(text):
    assert notes(text) == [ROOF, RAIN]


def test_a_mail_that_names_no_moment_passes_on_a_list_of_notes_but_not_other_mail():
    assert notes(f"Can you do these today?\n\n{HEADER}- 0:02 roof flickers")[1:] == [ROOF]
    assert notes(f"Round two\n{HEADER}Make it warmer.")[1:] == [(None, None, "Make it warmer.")]
    assert notes(f"Make it warmer.\n\n{HEADER}We fixed the gate at 0:07.") == [
        (None, None, "Make it warmer.")
    ]


def test_a_link_that_ends_a_mail_is_not_taken_for_a_signature():
    assert len(notes(f"{HEADER}0:02 roof flickers\n\nReference\nhttps://acme.test/roof")) == 2


def test_a_mails_attachments_are_each_read_in_their_own_form(tmp_path):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "lin@acme.test", "RE: cut 2"
    mail.set_content(f"0:02 roof flickers\n\n{HEADER}Here is the cut.")
    mail.add_attachment("Timecode,Comment\n0:04,more rain\n", filename="notes.csv")
    mail.add_attachment('{"gate": 7}', filename="export.json")
    (tmp_path / "a.eml").write_bytes(bytes(mail))
    feedback = split_document(feedback_document(tmp_path / "a.eml"), film(), ShotVersion())
    assert [(each.ask.frame, None, each.ask.text) for each in feedback.asked] == [ROOF, RAIN]
    assert "export.json was not read" in feedback.notices[-1]
