"""The Media tab, which describes a version's file, the decoder's assumptions and a film's measurements."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout

from core.media import Assumption, Evidence, MediaInfo, Span, name_step, runs_of
from core.project import Media
from core.usecases.originals import CheckedPart
from ui.features.media.decode_settings import SETTINGS, DecodeSetting
from ui.widgets.parts import Growing, Offer, Scroller, clear, column, row
from ui.widgets.text import ElidedLabel, button, label, tooltip
from ui.widgets.theme import font
from ui.widgets.wording import counted, dotted, duration

_LINKS_IN_A_ROW = 4
_MOST_LINKS = 24


@dataclass(frozen=True)
class MediaFact:
    name: str
    text: str = ""
    spans: Sequence[Span] = ()


def _moments(frames: Sequence[int]) -> list[Span]:
    return [Span(first=frame, last=frame) for frame in frames]


def _file_facts(info: MediaInfo) -> Iterator[MediaFact]:
    size, alpha = f"{info.width} × {info.height}", "alpha" if info.has_alpha else None
    yield MediaFact("Picture", dotted(size, info.format, f"{info.bit_depth}-bit", alpha))
    if info.rate and info.duration is not None:
        rate = f"{float(info.rate):.5g} fps{', varying' if info.variable_times else ''}"
        yield MediaFact("Length", dotted(counted(info.frames, "frame"), duration(info.duration), rate))
    if info.frame_step > 1:
        yield MediaFact(
            "Rendered", f"{name_step(info.frame_step)}, from {info.first_frame} to {info.last_frame}"
        )
    if info.start_timecode:
        yield MediaFact("Starts at", info.start_timecode)
    if sound := info.sound:
        sample_rate = f"{sound.sample_rate / 1000:g} kHz"
        yield MediaFact("Sound", dotted(sound.codec, sample_rate, counted(sound.channels, "channel")))
    if info.layers:
        yield MediaFact("Layers", ", ".join(info.layers))


def _decision(made: Assumption) -> MediaFact:
    """Describe one of the decoder's decisions, in the same words as the decoding dialog."""
    setting = next((each for each in SETTINGS if each.name == made.name), DecodeSetting(made.name, made.name))
    return MediaFact(setting.title, str(made.model_copy(update={"value": setting.name_of(made.value)})))


def _film_facts(evidence: Evidence) -> Iterator[MediaFact]:
    loud = evidence.loudness
    level = (
        loud and f"{loud.integrated:.1f} LUFS, range {loud.range:.1f} LU, true peak {loud.true_peak:.1f} dBTP"
    )
    yield MediaFact("Loudness", level or "no sound")
    yield MediaFact("Cuts", "" if evidence.cuts else "none", _moments(evidence.cuts))
    if evidence.key_frames:
        yield MediaFact("Key frames", spans=_moments(evidence.key_frames))
    # These are facts. Whether one is a fault is for the fixes to say, since a fade is black too.
    stretches: dict[str, Sequence[Span]] = {
        "Black": evidence.black,
        "No movement": evidence.frozen,
        "Missing": [Span(first=first, last=last) for first, last in runs_of(evidence.missing_frames)],
        "NaN pixels": evidence.bad_pixels,
        "Clipping": evidence.sound.clipping if evidence.sound else (),
    }
    yield from (MediaFact(name, spans=spans) for name, spans in stretches.items() if spans)


class MediaTab(Scroller):
    frame_chosen = Signal(int)
    part_chosen = Signal(str)  # The comparison that shows it.

    def __init__(self, override: Offer) -> None:
        super().__init__(spacing=5)
        self._override = override
        self._shown: object = None

    def show_media(
        self,
        media: Media,
        info: MediaInfo,
        evidence: Evidence | None,
        changes: Sequence[str],
        parts: Mapping[str, CheckedPart],
    ) -> None:
        """Show a file's facts. `changes` lists how it differs from the previous version."""
        if (media, info, evidence, changes, parts) == self._shown:
            return
        self._shown = media, info, evidence, changes, parts
        clear(self.body)
        name = ElidedLabel(media.path.name, "strong", is_name=True)
        name.setToolTip(tooltip(str(media.path)))
        self.body.addWidget(name)
        self._add(MediaFact("Folder", str(media.path.parent)), *_file_facts(info))
        if parts:
            self.body.addLayout(
                row(label("Also rendered, not judged", "caption", "faint"), margins=(0, 6, 0, 0))
            )
        for comparison, checked in parts.items():
            self._add_part(comparison, checked)
        if evidence:
            self.body.addLayout(row(label("Measured", "caption", "faint"), margins=(0, 6, 0, 0)))
            self._add(*_film_facts(evidence))
            if changes:
                self._add(MediaFact("Changed", "\n".join(changes)))
        override = button(self._override.text, self._override.run, "link")
        caption = label("Decoded as", "caption", "faint")
        self.body.addLayout(row(caption, None, override, margins=(0, 6, 0, 0)))
        self._add(*map(_decision, info.assumptions))

    def _add(self, *facts: MediaFact) -> None:
        for fact in facts:
            name = label(fact.name, "small", "muted")
            name.setFixedWidth(96)
            line = row(column(name, None))
            line.addLayout(self._links(fact.spans) if fact.spans else _value(fact.text), 1)
            self.body.addLayout(line)

    def _add_part(self, comparison: str, checked: CheckedPart) -> None:
        part = checked.part
        name = ElidedLabel(part.label, "small", "muted")
        file = ElidedLabel(part.path.name, "small", is_name=True)
        name.setFixedWidth(96)
        file.setToolTip(tooltip(str(part.path)))
        if checked.state == "ok":
            show = button("View", partial(self.part_chosen.emit, comparison), "link")
            show.setFont(font("small"))
            show.setAccessibleName(f"View the {part.label}")
            self.body.addLayout(row(name, Growing(file), show))
        else:
            self.body.addLayout(row(name, Growing(file), label(checked.state, "small", "warn")))

    def _links(self, spans: Sequence[Span]) -> QBoxLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(_LINKS_IN_A_ROW, 1)
        for place, span in enumerate(spans[:_MOST_LINKS]):
            text = str(span.first) if span.length == 1 else f"{span.first}–{span.last}"
            link = button(text, partial(self.frame_chosen.emit, span.first), "link")
            link.setFont(font("small"))
            link.setToolTip(tooltip(f"Go to frame {span.first}"))
            grid.addWidget(link, *divmod(place, _LINKS_IN_A_ROW))
        links = column(grid, spacing=2)
        if (more := len(spans) - _MOST_LINKS) > 0:
            links.addWidget(label(f"and {more} more", "small", "faint"))
        return links


def _value(text: str) -> QBoxLayout:
    value = label(text, "small", wrap=True)
    value.setMinimumWidth(1)
    value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return row(value)
