"""Markdown and plain-text briefs: `name: statement` lines, lists, tables, headings and prose."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from core.spec.builder import DECLARATIONS, NOTES, SpecBuilder
from core.spec.declarations import declared_by
from core.spec.forms.tables import Row, read_rows
from core.spec.marks import UNMARKED, Marks, importance, lift_marks, only_marks
from core.spec.words import excerpt, is_courtesy, key, sentences, tidy, without_quoted

_MAX_NAME_WORDS = 5
_MAX_BARE_WORDS = 25
_WRAPPED_AT = 55  # a line this long may have been wrapped by an editor

_BULLET = re.compile(r"^([ \t]*)[•◦▪‣·–—][ \t]+", re.M)
_TICK_BOX = re.compile(r"^\[[ xX]\] ")
_NAME_END = re.compile(r"(?<!\d):(?!//)|:(?!\d)(?!//)|：|\t| = ")
_CONVERSATION = re.compile(
    r"\b(?:I|I'm|we|we're|we'd|our|you|your|please|thanks?|hi|hello|dear|cheers|regards|client|deadline)\b"
    r"|^(?:this|here) is\b|https?://|[?:]$",
    re.I,
)
_DEMAND = re.compile(r"\b(?:must|should|exactly|at least|at most|no|never|without)\b", re.I)
_JUST_A_HEADING = re.compile(
    r"(?:the |creative |technical )?(?:brief|spec|specs|specification|fields|requirements"
    r"|checks|checklist|details)"
)
_BACKGROUND = re.compile(r"context|overview|about|summary|references?|schedule|contacts?|intro(?:duction)?")
_AVOID = re.compile(
    r"avoid|exclude|excluded|do not include|don ts?|must not(?: have| show)?|negative(?: prompt)?"
)
_NEGATIVE = re.compile(r"(?:no|not|never|without|avoid|do not|don['’]t|nothing)\b", re.I)


@dataclass(frozen=True)
class _Section:
    """What the headings and labels above a line say about it."""

    label: str = ""
    marks: Marks = UNMARKED
    notes: bool = False
    avoid: bool = False
    owner: str = ""  # a list item that the lines beneath describe

    def under(self, heading: str) -> "_Section":
        label, marks = lift_marks(heading.rstrip(": "))
        said = key(label)
        own = importance(label) or (only_marks(label) if said else None)
        avoid = bool(_AVOID.fullmatch(said))
        plain = own or avoid or _JUST_A_HEADING.fullmatch(said) or DECLARATIONS.fullmatch(said)
        return _Section(
            label="" if plain or len(label.split()) > _MAX_NAME_WORDS else label,
            marks=self.marks | marks | (own or UNMARKED),
            notes=self.notes or bool(NOTES.fullmatch(said) or _BACKGROUND.fullmatch(said)),
            avoid=self.avoid or avoid,
        )


def split_name(line: str) -> tuple[str, str]:
    """A line's name and statement. The name is empty where it has none: "16:9" is a statement."""
    line = line.strip()
    visible = re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), without_quoted(line))
    found = _NAME_END.search(visible)
    if (
        not found
        or '"' in visible[: found.start()]
        or len(visible[: found.start()].split()) > _MAX_NAME_WORDS
    ):
        return "", line
    return line[: found.start()].strip(), line[found.end() :].strip()


def absence_of(thing: str) -> str:
    return thing if _NEGATIVE.match(thing) else f"no {re.sub(r'^(?:an?|any|the) ', '', thing, flags=re.I)}"


def read_brief(text: str, spec: SpecBuilder, loose: Callable[[str, Marks], None] | None = None) -> None:
    """`loose` takes the text that has no name and is in no list, in place of the usual sorting."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "reference"])
    root = SyntaxTreeNode(parser.parse(_BULLET.sub(r"\1- ", text)))
    _Brief(root, spec, loose).read()


class _Brief:
    def __init__(self, root: SyntaxTreeNode, spec: SpecBuilder, loose: Callable[[str, Marks], None] | None):
        self._root, self._spec, self._loose = root, spec, loose
        self._has_structure = any(
            node.type in {"list_item", "table"}
            or (node.type == "inline" and any(all(split_name(line)) for line in _text(node).split("\n")))
            for node in root.walk()
        )

    def read(self) -> None:
        headings: list[tuple[str, _Section]] = [("", _Section())]
        section = _Section()
        for block in self._root.children:
            if _is_heading(block):
                heading = tidy(_text(block))
                while len(headings) > 1 and headings[-1][0] >= block.tag:
                    headings.pop()
                with self._spec.at(f"line {_line(block)}"):
                    section = headings[-1][1].under(heading)
                if block.previous_sibling is None and self._is_title(block, section):
                    self._spec.title, section = heading, _Section()
                headings.append((block.tag, section))
            elif block.type in {"paragraph", "heading", "fence", "html_block"}:
                section = self._read_lines(block, section, headings[-1][1])
            else:
                self._read_block(block, section)
                section = headings[-1][1]

    def _is_title(self, heading: SyntaxTreeNode, section: _Section) -> bool:
        if section.notes or section.avoid or section.marks != UNMARKED:
            return False
        peers = sum(_is_heading(block) and block.tag == heading.tag for block in self._root.children)
        return peers == 1

    def _read_block(self, block: SyntaxTreeNode, section: _Section) -> None:
        if block.type == "table":
            self._read_table(block, section)
        elif block.type == "blockquote":
            self._spec.prose(_text(block))
        else:
            for item in block.children:
                self._read_item(item, section)

    def _read_item(self, item: SyntaxTreeNode, section: _Section) -> None:
        inner = section
        for block in item.children:
            if block.type not in {"paragraph", "heading", "fence", "html_block"}:
                self._read_block(block, inner)
                continue
            for number, line in _lines(block, listed=True):
                line = _TICK_BOX.sub("", line)
                has_children = bool(block.next_sibling and block.next_sibling.type.endswith("_list"))
                with self._spec.at(f"line {number}"):
                    name, statement = split_name(line)
                    if has_children and (not statement or (not name and len(line.split()) <= 2)):
                        inner = section.under(line)
                        inner = replace(inner, owner=inner.label)
                    else:
                        self._read_line(line, section, listed=True)

    def _read_lines(self, block: SyntaxTreeNode, section: _Section, heading: _Section) -> _Section:
        """Returns the section for the next block, which a closing label such as "Must have:" sets."""
        lines = _lines(block, listed=False)
        for index, (number, line) in enumerate(lines):
            name, statement = split_name(line)
            with self._spec.at(f"line {number}"):
                if name and not statement:
                    section = heading.under(name)
                    if index == len(lines) - 1:
                        return section
                elif index == 0 and self._is_plain_title(block, line, alone=len(lines) == 1):
                    self._spec.title = line
                    self._spec.tell(f"{excerpt(line)} was read as the title, and is not checked.")
                else:
                    self._read_line(line, section, listed=False)
        return heading

    def _is_plain_title(self, block: SyntaxTreeNode, line: str, *, alone: bool) -> bool:
        if block.previous_sibling or not self._has_structure or split_name(line)[0] or declared_by(line):
            return False
        statement = _DEMAND.search(line) or re.match(r"(?:an?|one|two|three|four|five) ", line, re.I)
        titled = alone or re.search(r"\b(?:brief|spec)\b", line, re.I)
        return bool(
            titled and not statement and line[0].isupper() and line[-1].isalnum() and len(line.split()) < 9
        )

    def _read_line(self, line: str, section: _Section, *, listed: bool) -> None:
        name, statement = split_name(line)
        if declared_by(line) and not name:
            self._spec.bare(line, section.marks)
        elif section.notes:
            self._spec.prose(line)
        elif name and not statement:
            self._spec.tell(f"{excerpt(name)} has no statement, and is not checked.")
        elif section.avoid or _AVOID.fullmatch(key(name)):
            self._spec.bare(absence_of(statement), section.marks)
        elif name and not _CONVERSATION.search(re.sub(r"(?i)client|deadline", "", name)):
            # The same name may come again under another heading.
            owner = section.owner or (section.label if self._spec.has_field(name) else "")
            self._spec.entry(tidy(f"{owner} {name}"), statement, section.marks)
        elif self._loose and not listed and not section.label:
            self._loose(line, section.marks)
        elif not listed and self._is_prose(line, section):
            self._spec.prose(line)
        else:
            self._spec.bare(line, section.marks, section.label)

    def _is_prose(self, line: str, section: _Section) -> bool:
        visible = without_quoted(line)
        if _CONVERSATION.search(visible) or is_courtesy(line) or len(visible.split()) > _MAX_BARE_WORDS:
            return True
        if section.label or section.marks != UNMARKED or lift_marks(line)[1] != UNMARKED:
            return False
        # Among named fields and lists, a full sentence that demands nothing is background.
        background = (
            self._has_structure and line[0].isupper() and line[-1] in ".!" and not _DEMAND.search(visible)
        )
        return background or len(sentences(line)) > 1

    def _read_table(self, table: SyntaxTreeNode, section: _Section) -> None:
        rows = [
            Row(_line(row), tuple(tidy(_text(cell)) for cell in row.children))
            for row in table.walk()
            if row.type == "tr"
        ]
        if not section.notes and read_rows(rows, self._spec, section.marks, headed=bool(rows[0].filled)):
            return
        self._spec.tell(
            f"The table on line {rows[0].line} has no column of statements, and is kept as notes."
        )
        records = [list(zip(rows[0].cells, row.cells, strict=True)) for row in rows[1:]]
        for record in records:
            self._spec.note("; ".join(f"{name}: {cell}" for name, cell in record if cell))
        # A shot list declares only what every one of its rows does.
        declared = [{declared_by(cell, name) for name, cell in record} for record in records]
        for declaration in sorted(filter(None, set.intersection(*declared) if declared else ())):
            self._spec.declare(declaration)


def _is_heading(block: SyntaxTreeNode) -> bool:
    # A rule straight under `name: statement` lines closes front matter; it does not make them a heading.
    return block.type == "heading" and not (block.markup == "-" and all(split_name(_text(block))))


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1


def _text(node: SyntaxTreeNode) -> str:
    """The words as a reader would see them. What is struck out or commented out is not there."""
    match node.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "s" | "image":
            return ""
        case "html_inline" | "html_block":
            return re.sub(r"<!--.*?-->|</?[a-zA-Z][^<>]*>", " ", node.content, flags=re.S)
        case "text" | "code_inline" | "fence":
            return node.content
    return "".join(_text(child) + ("\n" if child.type == "paragraph" else "") for child in node.children)


def _lines(block: SyntaxTreeNode, *, listed: bool) -> list[tuple[int, str]]:
    """The block's lines, with those that an editor wrapped joined up again."""
    lines: list[tuple[int, str]] = []
    previous = ""
    for number, line in enumerate(_text(block).split("\n"), _line(block) + (block.type == "fence")):
        if not key(line):
            continue
        line = line.strip()
        stands_alone = split_name(line)[0] or declared_by(line)
        wrapped = len(previous) >= _WRAPPED_AT and (line[0].islower() or previous[-1] not in '.!?:)"')
        unfinished = re.search(r"(?:,| (?:and|or|the|an?|of|with|in|on|to))$", previous)
        starts_afresh = _DEMAND.match(line) or (all(split_name(previous)) and not unfinished and not listed)
        if lines and not stands_alone and (listed or unfinished or (wrapped and not starts_afresh)):
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {line}")
        else:
            lines.append((number, line))
        previous = line
    return lines
