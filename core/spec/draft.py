"""Drafting a spec with no model, by splitting a prompt or a loose brief into fields."""

import re

from core.errors import BadInput
from core.spec.builder import MAX_STATEMENT, SpecBuilder, SpecReading
from core.spec.embedded_prompt import Prompt
from core.spec.forms.briefs import absence_of, read_brief
from core.spec.marks import UNMARKED, Marks, lift_marks
from core.spec.model import Spec, SpecField
from core.spec.read import MAX_BYTES
from core.spec.words import excerpt, key, sentences, split_outside_quotes, tidy, without_quoted

STARTING_FIELDS = (
    SpecField(name="artefacts", expect="no generation artefacts"),
    SpecField(name="watermark", expect="no watermark"),
)
_MOST_PHRASES = 60

_PRAISE = re.compile(
    r"\b(?:masterpiece|(?:best|high(?:est)?|top|good|amazing|low|worst|normal|bad|poor)[ -]quality"
    r"|(?:(?:highly|ultra|hyper|extremely|very|super)[ -]?)?detailed|intricate(?: details?)?|award[ -]winning"
    r"|trending on \w+|artstation|(?:absurd|high|hi|low)[ -]?res(?:olution)?|sharp focus"
    r"|score[ _]\d(?:[ _]up)?"
    r"|beautiful|stunning|gorgeous|breathtaking|ugly)\b",
    re.I,
)
# In a prompt these ask for polish, and not for a size.
_SIZE_AS_PRAISE = re.compile(r"(?:(?:\d{1,2}k|u?hd|hdr|resolution|wallpaper) ?)+")
_ALREADY_COVERED = re.compile(
    r"watermark|signature|username|art[ei]facts?|anatomy|deform|disfigur|mutat|malform|poorly drawn|negative"
    r"|(?:extra|missing|fused|fewer|bad|too many) (?:\w+ )?(?:fingers?|limbs?|digits?"
    r"|arms?|legs?|hands?)|^error$",
    re.I,
)
_ASKING = re.compile(
    r"^(?:(?:also|and|but|please|so),? )*(?:(?:we|I|they|the client)(?:['’]d| would| really)? "
    r"(?:like|love|wants?|needs?)(?: to see)?|(?:can|could) you (?:make|render|create|do)(?: us| me)?"
    r"|make sure(?: that)?|(?:it|there) (?:should|must) be|create|render|generate|show)? ?",
    re.I,
)
_SMALL_TALK = re.compile(
    r"\b(?:I|we|you|our|thanks?|hi|hello|dear|cheers|regards|deadline|budget|due|client)\b|https?://", re.I
)
_PHRASE_END = re.compile(r",(?!\d)|[;\n|]|\bBREAK\b|\bAND\b")
_TOPICS = {
    "format": r"\d:\d|\d ?[x×] ?\d|\dfps|\d fps|\b(?:[248]k|\d{3,4}p)$",
    "text": r'"',
    "light": (
        r"\b(?:lighting|lit|backlit|sunlight|daylight|golden hour|shadows|light from|(?:soft"
        r"|hard|rim) light)\b"
    ),
    "medium": (
        r"\b(?:photo\w*|painting|watercolou?r|illustration|render|sketch|drawing|anime|vector"
        r"|pixel art)$"
    ),
    "composition": (
        r"\b(?:close[ -]?up|wide shot|angle|view|centred|centered|depth of field|bokeh"
        r"|full body)\b"
    ),
    "colour": r"\b(?:palette|colou?rs|tones|monochrome|black and white)$",
    "background": r"\b(?:background|backdrop)$",
}


def new_spec(title: str = "") -> Spec:
    return Spec(title=title, fields=STARTING_FIELDS)


def draft_from_prompt(prompt: Prompt) -> SpecReading:
    draft = _Draft(prompt.positive + prompt.negative)
    if ratio := re.search(r"--ar (\d+:\d+)", prompt.positive):
        draft.add(ratio[1], UNMARKED)
    for phrase in draft.phrases(prompt.positive):
        draft.add(phrase, UNMARKED)
    for phrase in draft.phrases(prompt.negative):
        if _ALREADY_COVERED.search(phrase):
            draft.dropped.append(phrase)
        else:
            draft.add(absence_of(phrase), Marks(minor=True))
    return draft.reading()


def draft_from_brief(text: str) -> SpecReading:
    draft = _Draft(text)
    read_brief(text, draft.spec, draft.add_prose)
    return draft.reading()


class _Draft:
    def __init__(self, source: str) -> None:
        if len(source) > MAX_BYTES:
            raise BadInput(f"The text is over {MAX_BYTES // 1024} KB. Draft from the part about this shot.")
        self.spec = SpecBuilder("The brief")
        self.dropped: list[str] = []
        self._said: set[str] = set()
        self._has_subject = False

    def phrases(self, prompt: str) -> list[str]:
        kept = []
        for sentence in sentences(_without_syntax(prompt)):
            for phrase in split_outside_quotes(sentence, _PHRASE_END):
                plain = phrase if '"' in without_quoted(phrase) else tidy(_PRAISE.sub("", phrase))
                plain = re.sub(r"^(?:and|with) | and$", "", plain).strip(" .-")
                if key(plain) in {"", "a", "an", "and", "very"} or _SIZE_AS_PRAISE.fullmatch(key(plain)):
                    self.dropped.append(phrase)
                else:
                    kept.append(plain)
        return kept

    def add_prose(self, text: str, marks: Marks) -> None:
        for sentence in sentences(text):
            wish = _ASKING.sub("", sentence, count=1).rstrip(".!?, ")
            if _SMALL_TALK.search(without_quoted(wish)):
                self.spec.prose(sentence)
                continue
            # A list such as "no people, cars or dogs" must stay with its "no".
            whole = re.search(r",[^,]* (?:or|and) ", wish) or len(wish.split(",")[0].split()) < 3
            for phrase in [wish] if whole else split_outside_quotes(wish, _PHRASE_END):
                self.add(phrase.removeprefix("and "), marks)

    def add(self, statement: str, marks: Marks) -> None:
        if not key(statement) or key(statement) in self._said:
            return
        if len(self._said) == _MOST_PHRASES or len(statement) > MAX_STATEMENT:
            self.spec.prose(statement)
            return
        self._said.add(key(statement))
        visible = without_quoted(lift_marks(statement)[0])
        name = next((topic for topic, words in _TOPICS.items() if re.search(words, visible, re.I)), "")
        if re.match(r"no ", statement, re.I):
            name = ""
        elif not self._has_subject and (not name or len(statement.split()) > 5):
            name, self._has_subject = "subject", True
        self.spec.bare(statement, marks, name)

    def reading(self) -> SpecReading:
        if self.dropped:
            self.spec.tell(f"Left out as words about quality: {excerpt(', '.join(self.dropped))}")
        reading = self.spec.reading()
        if not reading.spec.fields:
            raise BadInput("Nothing in the text can be checked. Say what the picture should show.")
        taken = {key(words) for field in reading.spec.fields for words in (field.name, field.expect)}
        starting = (each for each in STARTING_FIELDS if not {each.name, key(each.expect)} & taken)
        spec = reading.spec.model_copy(update={"fields": (*starting, *reading.spec.fields)})
        return SpecReading(spec=spec, notices=reading.notices)


def _without_syntax(prompt: str) -> str:
    """Drop LoRA tags, embeddings, switches, weights and emphasis, but leave quoted copy as it is."""
    syntax = re.compile(
        r"<[^<>]*>|embedding:[\w.-]+|--\w+(?: [\d:.]+)?|(?<!\d): ?-?[\d.]+ ?(?=[)\]])|[()\[\]{}\\]"
    )
    for found in reversed(list(syntax.finditer(without_quoted(prompt)))):
        prompt = prompt[: found.start()] + prompt[found.end() :]
    return re.sub(r"(?<=[a-z])_(?=[a-z])", " ", prompt)
