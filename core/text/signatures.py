"""Telling a letter's greeting, sign-off, signature and small print from what its writer has to say.

A line is dropped only when it looks like one of these, and never merely because it follows one.
"""

import re
from dataclasses import dataclass

_NAME = r"(?:(?!(?:No|Not|Please|Also)\b)[A-ZÀ-Þ][\w'’.-]*)"
_GREETING = re.compile(
    r"(?i:hi|hiya|yo|hello|hey|dear|(?:good )?(?:morning|afternoon|evening)(?= all| team| both|,$)"
    r"|good (?:morning|afternoon|evening)|greetings|hallo|liebe[r]?|bonjour|salut|hola|ciao|hej|hoi)\b"
    rf"(?:,? (?:all|both|team|everyone|folks|guys|there|again|and|&|zusammen|{_NAME})){{0,4}}"
    r"(?: [a-z]+(?=[,!]|$)| it['’]s [A-Z][^.,!]{1,40})?(?: ?[,.!:–—-]+(?: |$)|$)"
)
_ADDRESSED = re.compile(rf"{_NAME}(?: and {_NAME})? ?[,–—-]")
_SIGN_OFF = re.compile(
    r"(?i:(?:many |with )?thanks?(?: you)?(?: again| so much| very much| a lot| a million"
    r"| in advance)?(?: for your help)?|thx|ta"
    r"|(?:with )?(?:(?:kind|kindest|best|warm|warmest) )?(?:regards|wishes)|(?:all the |my )?(?:very )?best"
    r"|cheers|warmly|(?:yours )?(?:sincerely|faithfully|truly)|yours|(?:speak|talk|chat) soon|take care"
    r"|br|rgds|peace(?=$)|(?:lots of |with )?love(?=,)"
    r"|(?:viele|beste|liebe|mit freundlichen) grü(?:ß|ss)en?|(?:bien )?cordialement|merci|(?:un )?saludos?"
    r"|gracias|met vriendelijke groet(?:en)?|groet(?:en|jes)?)"
    r"(?i:,? (?:and|&) (?:(?:kind|best) )?(?:regards|wishes))?"
    rf"(?P<name>(?:[ ,.!–—-]+{_NAME}){{0,3}}|, [a-z]+)(?: x+)?[ ,.!:)]*"
)
_DELIMITER = re.compile(r"--|__|—")
_SENT_FROM = re.compile(
    r"(?:sent (?:from (?:my|outlook|mail|yahoo|gmail)|via|with \w+ ?mail)|get outlook for|von meinem"
    r"|envoyé de mon)\b[^.,<]{0,45}(?:<\S+>)?\.?"
    r"(?:[, ]+(?:so )?(?:please )?(?:excuse|forgive|pardon|apologies for|sorry for) [\w ]{0,20}"
    r"(?:typos|brevity|errors)\.?)?",
    re.I,
)
_CONTACT = re.compile(
    r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?:https?://|www\.)\S+|(?<!\S)@\w{3,}|\b(?:she/her|he/him|they/them)\b|\b[a-z-]{2,40}\.(?:com|org|net|io|co\.uk|de|studio)\b"
    r"|(?<![\w:.-])(?:\+\d|\(?0\d|\(\d{3}\)|\d{3}[-.]\d{3}[-.])[\d ()./-]{3,18}\d\d"
    r"|\b(?i:tel|telephone|phone|mobile|mob|cell|fax|[tmp])\.?:? +\+?\d[\d ()./-]{5,18}"
)
_CONTACT_LABEL = re.compile(
    r"\b(?:tel|telephone|phone|mobile|mob|cell|fax|office|direct|e-?mail|web|website|address|pronouns"
    r"|instagram|linkedin|[a-z])\.? ?:|\[(?:cid|image):[^\]]*\]",
    re.I,
)
_LINKING_WORDS = {"of", "and", "at", "for", "the", "de", "van", "von", "der", "la", "ext", "x"}
# Words that show a line to be about the picture, however much it is capitalised like a name.
_ABOUT_THE_PICTURE = re.compile(
    r"^(?:[-*•]\s|\d{1,2}[.)] |#|p\.? ?p?\.?s\b)|\b(?:no|not|must|should|please|only|without|avoid|also)\b"
    r'|["“]|\d ?[:x×] ?\d|\d ?(?:px|fps|k|p)\b|\w:(?: |$)',
    re.I,
)
_SMALL_PRINT = re.compile(
    r"(?:this|the information (?:contained )?in this|the contents? of this) (?:e-?mail|message|communication"
    r"|transmission)\b.{0,200}\b(?:confidential|privileged|intended (?:only|solely|for)|virus|scanned"
    r"|originated|external|was sent (?:to|from))"
    r"|\b(?:views|opinions) (?:expressed|presented)\b.{0,60}\bthose of the (?:author|sender)"
    r"|\baccepts? no (?:liability|responsibility) for\b"
    r"|\bnot the intended recipient|\breceived (?:this (?:e-?mail|message)|it) (?:in error|by mistake)"
    r"|\bregistered (?:in (?:england|scotland|wales|ireland)|office:|(?:charity|company) (?:no|number)\b)"
    r"|\benvironment before printing\b|^unsubscribe\b|\bto unsubscribe\b"
    r"|\bdo not click (?:on )?(?:any )?links|don['’]t often get email from"
    r"|^\W*(?:confidentiality notice|disclaimer|external(?: e-?mail| sender)?)\W*$",
    re.I,
)
_NO_NAME = re.compile(
    r"^(?:square|portrait|landscape|vertical|night|sunset|daylight|silent|black\b.*white)\b", re.I
)
# Legal notices do not use these words, so a line that holds one was written by the sender.
_ASKS = re.compile(
    r"[\"“]|\b(?:says?|footer|small print|(?:we|I)(?:['’]d| would)? (?:like|love|need|want)|(?:can|could) you"
    r"|p\. ?s)\b",
    re.I,
)
_MOST_NAME_WORDS, _MOST_SIGNATURE_WORDS = 4, 16


@dataclass(frozen=True)
class Letter:
    """One message's text, split from its greeting, signature and small print."""

    body: str
    afterword: str  # The text below the signature, which may be a postscript or only a slogan.
    has_greeting: bool
    has_signature: bool
    has_small_print: bool


def unmarked(line: str) -> str:
    """Return a line without the emphasis and escapes that mail programs add to plain text."""
    return " ".join(re.sub(r"(?<=\S)\*|\*(?=\S)|\\$", "", line).split())


def is_greeting(line: str) -> bool:
    line = unmarked(line)
    return bool(_GREETING.match(line) or _ADDRESSED.fullmatch(line))


def is_only_a_courtesy(text: str) -> bool:
    """Return whether text is a greeting or a sign-off, and nothing more."""
    return bool(_GREETING.fullmatch(unmarked(text))) or is_sign_off(text)


def is_sign_off(text: str) -> bool:
    # Some people sign off in two languages.
    return all(_SIGN_OFF.fullmatch(each) for each in unmarked(text).split(" / "))


def is_small_print(text: str) -> bool:
    """Return whether a paragraph is a legal notice, a warning from a mail server, or "Sent from my phone"."""
    plain = unmarked(text)
    return bool(_SENT_FROM.fullmatch(plain) or (_SMALL_PRINT.search(plain) and not _ASKS.search(plain)))


def has_contact_details(text: str) -> bool:
    return bool(_CONTACT.search(text))


def read_letter(text: str, *, is_mail: bool = False) -> Letter:
    """Read one message, given without its headers or thread. Set `is_mail` if it is surely an email."""
    lines, has_small_print = _without_small_print(text.strip("\n").split("\n"))
    first = next((place for place, line in enumerate(lines) if line.strip()), 0)
    has_greeting = bool(lines) and is_greeting(lines[first])
    if has_greeting and not is_mail and not _GREETING.match(unmarked(lines[first])):
        has_greeting = not "".join(lines[first + 1 : first + 2])[:1].islower()  # It may just wrap.
    if has_greeting:
        greeting = _GREETING.match(unmarked(lines[first]))
        lines[first] = unmarked(lines[first])[greeting.end() :] if greeting else ""
    elif lines and is_sign_off(lines[first]) and sum(bool(line.strip()) for line in lines) > 3:
        lines[first] = ""  # Thanks at the start of a letter are not its sign-off.
    body: list[str] = []
    afterword: list[str] = []
    has_signature = signing = awaits_name = False
    card = _start_of_contact_card(lines)
    if (is_mail or has_greeting) and lines[-2:-1] == [""] and _is_a_first_name(lines[-1]):
        card = min(card, len(lines) - 1)
    for place, line in enumerate(lines):
        if place >= card or _SENT_FROM.fullmatch(unmarked(line)):
            has_signature = True
        elif _DELIMITER.fullmatch(line.strip()) or is_sign_off(line):
            signing = awaits_name = True
        elif signing and line.strip() and _goes_on_signing(lines, place, awaits_name):
            has_signature, awaits_name = True, False
        else:
            (afterword if has_signature else body).append(line)
            if line.strip():
                # A slogan may stand in the middle of a signature, so once one has begun it goes on.
                awaits_name = _ends_with_sign_off(line)
                signing = has_signature or awaits_name
    above, below = ("\n".join(each).strip("\n") for each in (body, afterword))
    return Letter(above, below, has_greeting, has_signature, has_small_print)


def _goes_on_signing(lines: list[str], place: int, awaits_name: bool) -> bool:
    """Return whether a line continues the signature. A new paragraph does only if contact details follow."""
    if not _is_signature_line(lines[place], may_be_a_name=awaits_name):
        return False
    is_a_name = awaits_name and len(lines[place].split()) <= _MOST_NAME_WORDS
    is_beneath_a_name = not awaits_name and bool(lines[place - 1].strip())
    return is_a_name or is_beneath_a_name or any(map(has_contact_details, lines[place : place + 8]))


def _is_a_first_name(line: str) -> bool:
    is_one_word = re.fullmatch(r"[-–—]? ?[A-ZÀ-Þ][a-zß-ÿ]{0,7}(?: x+)?", line.strip())
    return bool(is_one_word) and not _NO_NAME.search(line)


def _ends_with_sign_off(line: str) -> bool:
    return is_sign_off(re.split(r"(?<=[.!?]) ", line.strip())[-1])


def _is_signature_line(line: str, *, may_be_a_name: bool = False) -> bool:
    """Return whether a line is a name, a job title, a firm, an address or contact details."""
    plain = re.sub(r"^(?:#+ |[-–—~](?: (?=\w+$))?(?=\w))", "", unmarked(line))
    rest = _CONTACT_LABEL.sub(" ", _CONTACT.sub(" ", plain))
    words = [word for word in re.findall(r"[^\W_][\w'’-]*", rest) if word not in _LINKING_WORDS]
    if _ABOUT_THE_PICTURE.search(rest) or len(words) > _MOST_SIGNATURE_WORDS:
        return False
    in_lower_case = sum(word[0].islower() for word in words)
    if _NO_NAME.search(rest) and not has_contact_details(plain) and len(words) < 4:
        return False
    if may_be_a_name and len(words) == 1:
        return True
    return in_lower_case <= (2 if has_contact_details(plain) else len(words) // 4)


def _start_of_contact_card(lines: list[str]) -> int:
    """Return where a name and contact details close a letter with no sign-off, or else `len(lines)`."""
    start = len(lines)
    while start and (not lines[start - 1].strip() or _is_signature_line(lines[start - 1])):
        start -= 1
    contact = next((place for place in range(start, len(lines)) if has_contact_details(lines[place])), None)
    if contact is None or any(is_sign_off(line) for line in lines[max(start - 1, 0) :]):
        return len(lines)
    paragraph = max((place + 1 for place in range(start, contact) if not lines[place].strip()), default=start)
    is_introduced = "".join(lines[:paragraph]).rstrip().endswith(":")  # Then it is text for the picture.
    return paragraph if paragraph and not is_introduced else len(lines)


def _without_small_print(lines: list[str]) -> tuple[list[str], bool]:
    """Drop small print, up to the end of its paragraph. Return the rest, and whether there was any."""
    kept: list[str] = []
    dropping = False
    for place, line in enumerate(lines):
        plain = unmarked(line)
        may_wrap = len(plain) > 50 and plain[-1] not in ".!?"
        match = _SMALL_PRINT.search(unmarked(" ".join(lines[place : place + 1 + may_wrap])))
        dropping = dropping or bool(match and match.start() < len(plain))
        if not plain or is_greeting(line) or _ASKS.search(plain):
            dropping = False
        if not dropping:
            kept.append(line)
    return kept, len(kept) < len(lines)
