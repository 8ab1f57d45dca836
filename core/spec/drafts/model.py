"""The model of a draft, which pairs each proposed field with the words that it came from."""

from collections.abc import Sequence

from core.errors import BadInput
from core.frozen import Frozen
from core.spec.builder import MAX_FIELDS, MAX_STATEMENT, SpecReading, make_field, unused_name
from core.spec.declarations import DECLARATION_FIELD_NAMES, declarations_of, declared_by
from core.spec.flags import NO_FLAGS, FieldFlags
from core.spec.model import Spec, SpecField
from core.spec.words import key, tidy

STARTING_FIELDS = (
    SpecField(name="artefacts", expect="no generation artefacts"),
    SpecField(name="watermark", expect="no watermark"),
)
MOST_LINES = MAX_FIELDS - len(STARTING_FIELDS)
MOST_CHARACTERS = 128 * 1024
NONE_TICKED = "Nothing in the brief looked like a requirement, so none of it is ticked."


class DraftLine(Frozen):
    field: SpecField
    source: str = ""  # The sentence of the brief that it came from.
    ticked: bool = True  # An unticked line is only offered, and is not part of the spec.


class DraftOrigin(Frozen):
    """Where a spec's fields came from. It is kept beside the spec, so it never makes two specs differ."""

    lines: tuple[DraftLine, ...] = ()
    brief: str = ""  # The brief's text, without any headers, signature or quoted thread.
    model: str = ""  # The model that drafted the spec. Empty if no model was used.
    notices: tuple[str, ...] = ()  # How the brief was read, such as what was left out of it.


class Draft(SpecReading):
    """A proposed spec, which holds only the ticked lines, and the record of where they came from."""

    origin: DraftOrigin


def new_spec(title: str = "") -> Spec:
    return Spec(title=title, fields=STARTING_FIELDS)


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(
            f"The text is over {MOST_CHARACTERS // 1024} KB, the limit for a brief. Draft from the part "
            f"about this shot."
        )


class DraftBuilder:
    """Collects a draft's lines under unique names, and keeps whatever cannot be a field as a note."""

    def __init__(self, source: str = "the text") -> None:
        self._source = source
        self.title = ""
        self.coverage_floor = Spec().coverage_floor
        self.lines: list[DraftLine] = []
        self.notes: list[str] = []
        self.notices: list[str] = []
        self._places: dict[object, int] = {}

    @property
    def has_subject(self) -> bool:
        return any(line.ticked and line.field.name.casefold() == "subject" for line in self.lines)

    def add(
        self,
        statement: str,
        source: str,
        name: str = "",
        flags: FieldFlags = NO_FLAGS,
        *,
        ticked: bool = True,
    ) -> None:
        if not key(statement):
            return
        if len(self.lines) == MOST_LINES:
            self._keep_as_note(source or statement, f"A draft has at most {MOST_LINES} lines.")
        elif len(statement) > MAX_STATEMENT:
            self._keep_as_note(statement, f"A statement has at most {MAX_STATEMENT:,} characters.")
        else:
            if not name and (declaration := declared_by(statement)):
                name = DECLARATION_FIELD_NAMES[declaration]
            try:
                field = make_field(name, statement, flags)
                self._add(DraftLine(field=field, source=tidy(source), ticked=ticked))
            except BadInput as error:
                self._keep_as_note(statement, str(error))

    def draft(self, brief: str, model: str = "") -> Draft:
        """Return the finished draft. The starting fields come first, unless the brief has its own."""
        if not self.lines:
            raise BadInput(f"Nothing in {self._source} can be checked. Say what the picture should show.")
        lines = (*_starting_lines(self.lines), *self.lines)
        fields = tuple(line.field for line in lines if line.ticked)
        spec = Spec(
            title=self.title,
            fields=fields,
            declarations=declarations_of(fields),
            notes=tuple(dict.fromkeys(filter(None, map(tidy, self.notes)))),
            coverage_floor=self.coverage_floor,
        )
        notices = [] if any(line.ticked for line in self.lines) else [NONE_TICKED]
        told = tuple(dict.fromkeys(notices + self.notices))
        origin = DraftOrigin(lines=lines, brief=brief, model=model, notices=told)
        return Draft(spec=spec, notices=told, origin=origin)

    def _add(self, line: DraftLine) -> None:
        # "yes" and "red" mean nothing without their names, so they count as repeats only under one name.
        field = line.field
        is_one_word = field.expect.isalpha()
        said = (key(field.expect), field.timing, key(field.name) * is_one_word)
        place = self._places.setdefault(said, len(self.lines))
        if place == len(self.lines) or (line.ticked and not self.lines[place].ticked):
            others = (each.field.name for at, each in enumerate(self.lines) if at != place)
            named = field.model_copy(update={"name": unused_name(field.name, others)})
            self.lines[place : place + 1] = [line.model_copy(update={"field": named})]

    def _keep_as_note(self, text: str, reason: str) -> None:
        self.notes.append(text)
        self.notices.append(f"{reason} What did not fit is kept in the notes, and is not checked.")


def _starting_lines(lines: Sequence[DraftLine]) -> list[DraftLine]:
    taken = {key(words) for line in lines for words in (line.field.name, line.field.expect)}
    return [DraftLine(field=each) for each in STARTING_FIELDS if not {each.name, key(each.expect)} & taken]
