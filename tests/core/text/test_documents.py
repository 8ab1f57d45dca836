"""Emails, Word documents and PDFs, as far as the draft that comes of each."""

import random
import zipfile
from contextlib import suppress

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from core.errors import BadInput
from core.text import documents, pdf, word
from core.usecases.specs.drafting import draft_in_code
from tests.support.briefs import mail, write_docx, write_eml, write_pdf

ASKED = ["a green vase on a wooden table", "the wall behind it is white", "no pictures", "16:9"]
HTML = """<html><head><style>p {margin: 0}</style><title>Mail</title></head><body>
<div style="display:none">Preview text</div><table role="presentation"><tr><td>
<p class=MsoNormal>Hi Sam,<o:p></o:p></p><p class=MsoNormal>&nbsp;</p>
<p class=MsoNormal>We&rsquo;d like a <b>green</b> <s>blue</s> vase on a
wooden table.</p>
<ul><li>The wall behind it should be white</li><li>No pictures</li></ul>
<div>It needs to be <a href="https://ratios.example">16:9</a>.</div><div><br></div><div>Best,</div>
<table><tr><td><img src="cid:logo" alt="Logo"></td><td><b>Marta Lindqvist</b><br>Fenwater Trust<br>
<a href="tel:1">+44 1632 960 118</a></td></tr></table></td></tr></table>
<div class="gmail_quote"><div>On Fri, 13 Mar 2026 at 10:00, Sam &lt;sam@studio.example&gt; wrote:<br></div>
<blockquote><div>Do you want a red teapot?</div><div>It could be on a tray.</div></blockquote>
</div></body></html>"""
BLOCKS = [
    "# Spring artwork",
    "We would like a green vase on a wooden table, seen from a little above the rim of the vase so that the "
    "well-worn inside of it can be made out by anyone who looks. The wall behind it should be white.",
    "Things to avoid:",
    "- pictures",
    "- flowers",
    [["Size", "1920x1080"], ["Light", "soft, from the left"], ["Deadline", "3 May"]],
]


def ticked(path):
    return [line.field.expect for line in draft_in_code(path).origin.lines if line.ticked and line.source]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"cte": "base64"},
        {"cte": "quoted-printable", "charset": "windows-1252"},
        {"charset": "utf-16", "cte": "base64"},
        {"text": None, "html": HTML},
        {"text": "This message needs a program that shows HTML.", "html": HTML},
    ],
    ids=["plain", "base64", "windows", "utf-16", "html only", "both"],
)
def test_every_way_of_saving_an_email_gives_the_same_fields(tmp_path, options):
    path = write_eml(tmp_path / "mail.eml", subject="Re: Vår artwork", **options)
    draft = draft_in_code(path)
    assert (ticked(path), draft.spec.title) == (ASKED, "Vår artwork")
    assert not [each for each in ("Marta", "1632", "teapot", "Preview") if each in draft.model_dump_json()]


def test_an_email_s_own_encoding_is_followed(tmp_path):
    path = write_eml(tmp_path / "a.eml", "The sign says “Café €5”.", charset="windows-1252", cte="8bit")
    assert ticked(path) == ['the sign reads "Café €5"']


def test_a_message_that_was_forwarded_as_an_attachment_is_read(tmp_path):
    assert ticked(write_eml(tmp_path / "a.eml", "See attached.", attach=[mail()])) == ASKED


def test_outlook_s_forward_is_kept_and_its_reply_is_not(tmp_path):
    text = (
        "Also, the vase must be tall.\n\nFrom: Marta <m@fenwater.example>\nSent: 14 March 2026 09:12\nTo: "
        "Jo\n"
        "Subject: Vase\n\nSize: 800x600\nWe need a green vase."
    )
    assert ticked(write_eml(tmp_path / "a.eml", text, subject="RE: Vase")) == ["the vase is tall"]
    forwarded = ticked(write_eml(tmp_path / "a.eml", text, subject="FW: Vase"))
    assert forwarded == ["the vase is tall", "800x600", "a green vase"]


def test_attached_briefs_are_read_and_the_person_is_told_of_those_that_are_not(tmp_path):
    (tmp_path / "spec.yaml").write_text("light: soft (minor)")
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4")
    Image.new("RGB", (8, 8)).save(tmp_path / "logo.png")
    attached = [
        write_docx(tmp_path / "Brief.docx", "We need a red door."),
        write_pdf(tmp_path / "Invoice 12.pdf", "Two days of retouching."),
        *(tmp_path / name for name in ("spec.yaml", "cut.pdf", "logo.png")),
    ]
    path = write_eml(tmp_path / "a.eml", "The brief is attached. No people.", attach=attached)
    assert ticked(path) == ["no people", "a red door", "soft"]
    told = " ".join(draft_in_code(path).notices)
    assert "Invoice 12.pdf is named like paperwork" in told and "cut.pdf is damaged" in told


@pytest.mark.parametrize(("write", "name"), [(write_docx, "brief.docx"), (write_pdf, "BRIEF.PDF")])
def test_a_document_s_paragraphs_lists_and_tables_are_read(tmp_path, write, name):
    path = write(tmp_path / name, *BLOCKS)
    first, *others = ticked(path)
    assert first == BLOCKS[1].removeprefix("We would like ").partition(". ")[0]
    assert others == [
        "the wall behind it is white",
        "no pictures",
        "no flowers",
        "1920x1080",
        "soft, from the left",
    ]
    assert draft_in_code(path).spec.title == "Spring artwork"


def test_word_s_tracked_changes_are_accepted_and_its_table_s_header_is_understood(tmp_path):
    changed = (
        '<w:p><w:r><w:t xml:space="preserve">The door is </w:t></w:r>'
        "<w:del><w:r><w:delText>red</w:delText></w:r></w:del><w:ins><w:r><w:t>blue</w:t></w:r></w:ins></w:p>"
    )
    table = [["Item", "Requirement", "Priority"], ["cat", "one black cat", "Must"], ["sky", "grey", "Low"]]
    fields = draft_in_code(write_docx(tmp_path / "a.docx", changed, table)).spec.fields[2:]
    assert [(each.name, each.expect, each.required, each.minor) for each in fields] == [
        ("door", "the door is blue", False, False),
        ("cat", "one black cat", True, False),
        ("sky", "grey", False, True),
    ]


def test_a_pdf_s_running_head_and_page_numbers_are_left_out(tmp_path):
    path = write_pdf(
        tmp_path / "a.pdf", "A red door.", None, "A black cat.", running_head="Fenwater Trust brand team"
    )
    assert draft_in_code(path).origin.brief.split() == ["A", "red", "door.", "A", "black", "cat."]


def test_files_that_cannot_be_read_name_the_cause(tmp_path):
    def saved(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    Image.new("RGB", (60, 80), "white").save(tmp_path / "scan.pdf")
    with zipfile.ZipFile(tmp_path / "sheet.docx", "w") as archive:
        archive.writestr("xl/workbook.xml", "<a/>")
    with (tmp_path / "huge.eml").open("wb") as file:
        file.truncate(documents.MOST_BYTES + 1)
    causes = {
        tmp_path / "scan.pdf": "holds no text, so it is probably a scan",
        write_pdf(tmp_path / "locked.pdf", "A red door.", password="secret"): "has a password",
        write_pdf(tmp_path / "long.pdf", *["A door.", None] * (pdf.MOST_PAGES + 1)): "over 50 pages",
        saved("text.pdf", b"A red door."): "is not a PDF",
        saved("locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512)): "has a password",
        saved("cut.docx", write_docx(tmp_path / "a.docx", "A door.").read_bytes()[:400]): "is damaged",
        tmp_path / "sheet.docx": "is not a Word document",
        write_docx(tmp_path / "long.docx", "a" * word.MOST_MARKUP_BYTES): "unpacks to over 5 MB",
        write_docx(tmp_path / "blank.docx", ""): "holds no text",
        saved("empty.eml", b""): "is empty",
        saved("picture.eml", b"\x89PNG\r\n\x1a\n"): "none of an email's headers",
        saved("secret.eml", b"Subject: a\nContent-Type: application/pkcs7-mime\n\nAAAA"): "is encrypted",
        tmp_path / "huge.eml": "over 32 MB",
        saved("outlook.msg", b"\xd0\xcf\x11\xe0"): r"Save it as \.eml",
        tmp_path / "gone.pdf": "no file",
    }
    for path, cause in causes.items():
        with pytest.raises(BadInput, match=cause) as error:
            draft_in_code(path)
        assert path.name in str(error.value)


@pytest.mark.parametrize("name", ["a.eml", "a.docx", "a.pdf"])
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    path = tmp_path / name
    if name == "a.eml":
        write_eml(path, html=HTML, attach=[mail()])
    else:
        (write_docx if name == "a.docx" else write_pdf)(path, *BLOCKS)
    whole, chance, refused = path.read_bytes(), random.Random(name), 0
    for _ in range(60):
        data = bytearray(whole[: chance.choice([None, None, chance.randrange(len(whole))])])
        for _ in range(chance.randint(1, 12) if data else 0):
            data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        refused += 1
        with suppress(BadInput):
            assert draft_in_code(path).model_dump_json()
            refused -= 1
    assert refused


def test_a_pdf_s_heading_is_not_run_into_the_paragraph_above(tmp_path):
    page = Canvas(str(tmp_path / "a.pdf"))
    text = page.beginText(72, 700)
    for size, line in ((10, "A red boat is moored against a stone quay."), (16, "Avoid"), (10, "yachts")):
        text.setFont("Helvetica", size, leading=24)
        text.textLine(line)
    page.drawText(text)
    page.save()
    assert ticked(tmp_path / "a.pdf") == ["a red boat is moored against a stone quay", "no yachts"]
