"""Tells what a mail asks for from its signature, and from the earlier mails that it quotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from core.ledger.feedback.messages import Message, messages_in
from core.ledger.feedback.model import Comment, check_message
from core.ledger.feedback.moments import moments_in
from core.ledger.feedback.placing import Placer
from core.ledger.feedback.pleasantries import SIGNATURE, introduces_copy
from core.ledger.feedback.prose import opens_with_a_moment, unquoted
from core.ledger.feedback.routing.items import has_a_named_note
from core.ledger.feedback.routing.names import ShotNames
from core.ledger.language.directions import COMPARATIVES
from core.ledger.language.requests import requests_in
from core.spec.words import is_courtesy
from core.text.mail import header_name, is_forwarded
from core.text.signatures import is_sign_off, read_letter

_QUOTED = "quoted from an earlier mail"
# A slogan or a firm's name has none of these words.
_MIGHT_ASK = re.compile(
    r"\?|^\W*p\.? ?p?\.?s\b|\b(?:is|are|was|has|looks?|too|not|no|should|must|needs?|please|can|could|also"
    r"|make|fix|change|more|less)\b|n['’]t\b",
    re.I,
)


@dataclass
class _Mail:
    header: list[str]
    comments: list[Comment] = field(default_factory=list)

    @property
    def subject(self) -> str:
        return "".join(
            line.partition(":")[2] for line in self.header if header_name(line) == "subject"
        ).strip()

    @property
    def lines(self) -> list[str]:
        return [
            line.strip() for each in self.comments if not each.left_out for line in each.text.splitlines()
        ]


def thread_comments(text: str, placer: Placer, names: ShotNames | None = None) -> Iterator[Comment]:
    """Yield the messages of pasted mail or chat, with a reason on each part that is left out."""
    check_message(text)
    names = names or ShotNames(())
    mails = _mails(text, placer, names)
    taken = True
    for place, mail in enumerate(mails):
        taken = taken and (place == 0 or _passes_on(mails[place - 1], mail, Placer(placer.info), names))
        for each in mail.comments:
            yield replace(each, about=mail.subject, left_out=each.left_out if taken else _QUOTED)


def _mails(text: str, placer: Placer, names: ShotNames) -> list[_Mail]:
    """Return the mails, newest first. The first is whatever stands above every header, such as a chat."""
    messages = list(messages_in(text, placer))
    is_mail = any(each.mail_header for each in messages)
    mails = [replying := _Mail([])]
    for message in messages:
        if message.mail_header:
            mails.append(_Mail(message.mail_header))
        marked = [line.lstrip().startswith(">") for line in message.lines if line.strip()]
        own = (line for line in message.lines if not line.lstrip().startswith(">"))
        is_an_earlier_mail = message.mail_header and marked and marked[0]
        if any(marked) and not is_an_earlier_mail and any(has_a_named_note(line, names) for line in own):
            # Someone who writes about shots beside quoted lines is answering them.
            for is_quoted, lines in groupby(message.lines, lambda line: line.lstrip().startswith(">")):
                said = _signed(message, list(lines), is_mail, placer, names)
                mails[-1].comments += (
                    replace(each, left_out=_QUOTED) if is_quoted else each for each in said
                )
            continue
        if not is_an_earlier_mail:
            replying = mails[-1] if marked else replying
            mails[-1].comments += _signed(message, message.lines, is_mail, placer, names)
            continue
        # The words of the reply may stand between the quoted lines, and beneath them.
        for is_quoted, lines in groupby(message.lines, lambda line: line.lstrip().startswith(">")):
            (mails[-1] if is_quoted else replying).comments += _signed(
                message, list(lines), True, placer, names
            )
    return mails


def _signed(
    message: Message, written: list[str], is_mail: bool, placer: Placer, names: ShotNames
) -> Iterator[Comment]:
    """Set a message's signature and small print apart from its words."""
    lines = list(map(unquoted, written))
    # An indent shows which heading a line is beneath.
    indented = [
        " " * (len(each) - len(each.lstrip())) + line for each, line in zip(written, lines, strict=True)
    ]
    signs_off = "--" in lines or any(map(is_sign_off, lines))
    if not (is_mail or signs_off or is_courtesy(next(filter(None, lines), ""))):
        yield Comment("\n".join(indented), message.by)
        return
    words = _lines_of_words(lines)

    # Under a shot's name, even a line that is shaped like a signature is a note.
    for above, line in pairwise(["", *lines]):
        if names.opens(line) or (
            names.opens(above) and not is_sign_off(line) and not has_a_named_note(above, names)
        ):
            words.add(line)

    def is_words(line: str) -> bool:
        line = line.strip()
        return line in words or any(each.placement.frame is not None for each in moments_in(line, placer))

    for are_words, run in groupby(indented, is_words):
        text = "\n".join(run)
        # With no sign-off above it, a link is more likely to be a reference than part of a signature.
        is_asked = are_words or ("://" in text and not signs_off)
        yield Comment(text, message.by, left_out="" if is_asked else SIGNATURE)


def _lines_of_words(lines: list[str]) -> set[str]:
    """Return the lines of a letter that are neither its signature nor its small print."""
    letter, filled = read_letter("\n".join(lines)), list(filter(None, lines))
    afterword = set(letter.afterword.splitlines())
    # The first line may have a request after its greeting, and a letter's only line is not a name.
    opening = filled[: 2 if len(filled) == 2 and letter.has_greeting else 1]
    words = {"", *opening, *letter.body.splitlines(), *afterword}
    for above, line in pairwise(lines):
        is_in_a_signature = bool(line) and above not in words and line in afterword
        if is_in_a_signature and not (_MIGHT_ASK.search(line) or requests_in(line)):
            words.discard(line)
    copy = (line for above, line in pairwise(filled) if introduces_copy(above))
    return {*words, *copy, *filter(_only_looks_like_a_name, filled)}


def _only_looks_like_a_name(line: str) -> bool:
    """Return whether a line is a short request, such as "Warmer" or "Logo Too Small"."""
    said = set(re.findall(r"\w+", line.casefold()))
    return len(said) < 6 and ("too" in said or not said.isdisjoint(COMPARATIVES)) and bool(requests_in(line))


def _passes_on(mail: _Mail, earlier: _Mail, placer: Placer, names: ShotNames) -> bool:
    """Return whether the earlier mail holds the feedback, and is not merely being answered."""
    words = "\n".join(mail.lines)
    if is_forwarded(" ".join(earlier.header), mail.subject, words):
        return True
    if any(any(moments_in(line, placer)) or has_a_named_note(line, names) for line in mail.lines):
        return False
    is_a_title = not re.search(r"[.!?]", words) and len(words.split()) < 6
    return is_a_title or any(opens_with_a_moment(line, placer) for line in earlier.lines)
