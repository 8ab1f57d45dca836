"""Telling prose from a spec. Text counts as a spec only if reading it as fields loses little of it."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from core.spec.declarations import declared_by
from core.spec.forms.passages import Passage
from core.spec.model import Spec, SpecField
from core.spec.prose.figures import extract_figures
from core.spec.prose.phrases import PAPERWORK
from core.spec.prose.requirements import Requirement, requirements_in
from core.spec.words import key, name_for, sentences
from core.text.mail import Mail, is_a_subject_line, read_mail
from core.text.signatures import has_contact_details, is_sign_off

# With this few fields, even a little prose may hold most of what is asked for.
_FEW_FIELDS = 2
_LIST_ITEM = re.compile(r"^ *(?:[-*+•◦▪‣·–—|]|\d{1,2}[.)]) ", re.M)
_A_FEELING = re.compile(r"\b(?:feel\w*|vibes?|mood)\b", re.I)
_FILE_DETAILS = re.compile(
    r"(?:file |colou?r )?(?:format|type|space|profile)|size|deliver\w+|usage|output|dpi"
)


def is_an_email(text: str) -> bool:
    """Return whether text has an email's headers or thread, or both a greeting and a signature."""
    mail = read_mail(text)
    letter = mail.messages[0].letter
    return mail.has_headers or len(mail.messages) > 1 or (letter.has_greeting and letter.has_signature)


def is_prose(text: str, spec: Spec, unread: Sequence[Passage]) -> bool:
    """Return whether text is prose, given the `spec` read from it and the `unread` passages left over."""
    has_list = bool(_LIST_ITEM.search(text))
    return (
        _is_a_letter(read_mail(text), spec)
        or (not has_list and _is_a_conversation(spec, unread))
        or _asks_mostly_in_prose(spec, unread, has_list)
    )


def _is_a_letter(mail: Mail, spec: Spec) -> bool:
    letter = mail.messages[0].letter
    named = [field for field in spec.fields if _is_named(field)]
    if letter.has_greeting and (len(named) < _FEW_FIELDS or len(named) < len(spec.fields) / 2):
        return True
    if not letter.has_signature:
        return False
    kept = key(f"{letter.body} {letter.afterword}")
    signed = [field for field in spec.fields if key(normalize("NFC", field.expect)) not in kept]
    # A spec may end with a telephone number that the picture has to show.
    only_fields = len(named) == len(spec.fields) and not any(map(is_sign_off, spec.notes))
    return bool(signed) and not (only_fields and all(has_contact_details(each.expect) for each in signed))


def _asks_mostly_in_prose(spec: Spec, unread: Sequence[Passage], has_list: bool) -> bool:
    """Return whether the unread sentences ask for more than the fields do, by counting words."""
    if not spec.fields:
        return bool(unread)
    asked = [each for passage in unread for each in _asked_in(passage)]
    in_prose, outright = _length(asked), _length([each for each in asked if each.outright])
    shown = [field for field in spec.fields if _says_what_to_show(field)]
    in_fields = sum(len(field.expect.split()) for field in shown)
    if not shown:
        return in_prose > 0
    in_sentences = sum(field.expect[-1] in ".!" for field in shown) > len(shown) / 2
    if not has_list and not any(map(_is_named, shown)) and (in_sentences or len(shown) <= _FEW_FIELDS):
        # These sentences were read as fields, and the others as notes, only because these are short.
        return outright > 0 or in_prose > in_fields / (2 if len(asked) > 1 else 1)
    is_more_than_a_note = len(asked) > min(len(shown), 2)
    return outright > in_fields or (is_more_than_a_note and in_prose > in_fields * (1 if outright else 2))


def _asked_in(passage: Passage) -> list[Requirement]:
    """Return what a passage asks for. Anything under "Notes", and any feeling, is meant as a note."""
    if passage.section.notes:
        return []
    only_outright = passage.section.background or passage.kind == "quotation"
    return [
        each
        for sentence in sentences(passage.text)
        for each in requirements_in(sentence)
        if (each.outright or (each.likely and not only_outright)) and not _A_FEELING.search(each.statement)
    ]


def _is_a_conversation(spec: Spec, unread: Sequence[Passage]) -> bool:
    """Return whether the text is something like a chat, whose short lines were taken for statements."""
    talk = [
        passage
        for passage in unread
        if not passage.section.unchecked and any(not each.likely for each in requirements_in(passage.text))
    ]
    return len(talk) > 1 and not any(_is_named(each) and _says_what_to_show(each) for each in spec.fields)


def _length(asked: Sequence[Requirement]) -> int:
    return sum(len(each.statement.split()) for each in asked)


def _is_named(field: SpecField) -> bool:
    return not field.name.startswith(name_for(field.expect)) and not declared_by(field.expect)


def _says_what_to_show(field: SpecField) -> bool:
    """Return False for a size, a file format, contact details, a heading in capitals or a subject line."""
    figures, rest = extract_figures(field.expect)
    is_contact = has_contact_details(field.expect) and '"' not in field.expect
    is_heading = field.expect.isupper() and not _is_named(field)
    is_heading = is_heading or (field.name == "Subject" and is_a_subject_line(field.expect))
    is_detail = _FILE_DETAILS.fullmatch(key(field.name)) or PAPERWORK.fullmatch(key(field.name))
    return not ((figures and not rest) or is_contact or is_heading or is_detail)
