"""Lays out and paints a playlist's clips: each is a block of thumbnails, over its name and state."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from core.media import runs_of
from core.wording import frames_in_words
from ui.widgets.theme import colours, font
from ui.widgets.viewer.playlist.reel import ListedClip, PlaylistReel
from ui.widgets.viewer.source import STATE_LOOKS, Marker
from ui.widgets.viewer.timeline import lanes
from ui.widgets.viewer.timeline.marks import TimelineMark
from ui.widgets.wording import dotted

NAMES = (70, 20)
_NARROWEST_PICTURED = 12  # In points. A narrower block has only its colour, and a hairline for its cut.
_PADDING = 5


def clip_tiles(scale: lanes.TimeScale, reel: PlaylistReel) -> list[lanes.Tile]:
    """Return the thumbnails' places. None spans a cut, and the first of every clip comes before the rest."""
    ranked: list[tuple[int, lanes.Tile]] = []
    for listed, span in reel.clips_in(scale.view):
        seen = range(max(span.start, scale.view.start), min(span.stop, scale.view.stop))
        if len(seen) * scale.frame_width >= _NARROWEST_PICTURED:
            tiles = scale.part(seen).tiles(listed.whole, listed.played.start - span.start)
            # Until its own thumbnail is made, a tile borrows any of its clip's. A still needs only one.
            pictured = [span[0] if listed.is_still else each.pictured for each in tiles]
            ranked += enumerate(
                lanes.Tile(each.rect, span, at) for each, at in zip(tiles, pictured, strict=True)
            )
    return [tile for _, tile in sorted(ranked, key=lambda each: each[0])]


def placed_markers(reel: PlaylistReel) -> tuple[Marker, ...]:
    """Return the markers on frames that play. Their frames become indices, and their text names their own."""
    placed = []
    for position, listed in enumerate(reel.clips):
        for marker in listed.markers:
            first, last = marker.frame, marker.frame if marker.last is None else marker.last
            start, end = reel.index_in(position, first), reel.index_in(position, last)
            if first is None or last is None or listed.is_still:
                placed.append(replace(marker, frame=start, last=start))
            elif first <= reel.numbers[end] and reel.numbers[start] <= last:
                text = f"{marker.text}, {frames_in_words(first, last)}"
                placed.append(replace(marker, frame=start, last=end, text=text))
    return tuple(placed)


def clip_marks(reel: PlaylistReel, placed: tuple[Marker, ...]) -> list[TimelineMark]:
    marks = []
    for position, listed in enumerate(reel.clips):
        for first, last in runs_of(filter(listed.plays, listed.whole.missing)):
            where = reel.index_in(position, first), reel.index_in(position, last)
            marks.append(TimelineMark("gap", *where, f"Missing, {frames_in_words(first, last)}"))
    for each in sorted(placed, key=lambda marker: marker.state == "mismatch"):
        where = each.frame or 0, each.last or 0
        marks.append(TimelineMark("finding", *where, each.text, *STATE_LOOKS[each.state], each.key))
    return marks


def described(listed: ListedClip) -> str:
    numbers, played = listed.whole.numbers, listed.played
    frames = "a still" if listed.is_still else frames_in_words(numbers[played[0]], numbers[played[-1]])
    return dotted(listed.name, listed.look.word if listed.look else "", frames, f"{listed.seconds:.1f} s")


def name_to_fit(name: str, fits: Callable[[str], bool]) -> str:
    """Shots differ by their numbers, so leave out the version, and then the words after the last number."""
    whole = " ".join(name.split())
    shot = whole.rpartition(" ")[0] or whole
    numbered = re.match(r".*\d[^\W_]*", shot)  # Such as "sq10_sh020" of "sq10_sh020_comp".
    return next(filter(fits, (whole, shot)), numbered[0] if numbered else shot)


def paint_clip_rulers(painter: QPainter, scale: lanes.TimeScale, reel: PlaylistReel) -> None:
    """Number the frames of each clip as its own."""
    for listed, span in reel.clips_in(scale.view):
        seen = range(max(span.start, scale.view.start), min(span.stop, scale.view.stop))
        if len(seen) * scale.frame_width >= _NARROWEST_PICTURED and not listed.is_still:
            lanes.paint_ruler(painter, scale.part(seen), reel)


def paint_clip_blocks(painter: QPainter, scale: lanes.TimeScale, reel: PlaylistReel) -> None:
    painter.setFont(font("small"))
    for listed, span in reel.clips_in(scale.view):
        if (block := scale.rect(span[0], span[-1], NAMES)).width() >= _NARROWEST_PICTURED:
            _paint_name(painter, block, listed)
        else:
            painter.fillRect(scale.rect(span[0], span[-1], lanes.STRIP), QColor(colours.EDGE))
            painter.fillRect(block, QColor(listed.look.colour if listed.look else colours.EDGE))
    top, height = lanes.STRIP[0], sum(NAMES) - lanes.STRIP[0]
    for _, span in reel.clips_in(scale.view):
        if span.start > scale.view.start:
            x = round(scale.x_of(span.start))
            if len(span) * scale.frame_width < _NARROWEST_PICTURED:
                painter.fillRect(QRectF(x, top, 1, height), QColor(colours.PANEL))
            else:
                painter.fillRect(QRectF(x - 2, top, 5, height), QColor(colours.PANEL))
                painter.fillRect(QRectF(x, top - 3, 1, height + 3), QColor(colours.TEXT))


def _paint_name(painter: QPainter, block: QRectF, listed: ListedClip) -> None:
    look, ground = listed.look, QColor(listed.look.colour if listed.look else colours.MUTED)
    ground.setAlpha(70 if look else 36)
    painter.fillRect(block, ground)
    room = block.adjusted(_PADDING + 2, 0, -_PADDING, 0)
    if look:
        painter.fillRect(block.adjusted(0, block.height() - 2, 0, 0), QColor(look.colour))
        if room.width() >= lanes.ICON - _PADDING:
            corner = room.topLeft() + QPointF(0, 2)
            look.icon.paint(painter, QRectF(corner.x(), corner.y(), lanes.ICON, lanes.ICON).toRect())
            room.adjust(lanes.ICON + 4, 0, 0, 0)
    metrics = painter.fontMetrics()
    name = name_to_fit(listed.name, lambda each: metrics.horizontalAdvance(each) <= room.width())
    text = metrics.elidedText(name, Qt.TextElideMode.ElideLeft, int(room.width()))
    if len(text) > 2 or text == name:
        painter.setPen(QColor(colours.TEXT))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
