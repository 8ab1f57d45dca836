"""Works a viewer as a person does: by keys and the mouse, reading what is on the screen."""

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.media import BITS, finished
from tests.support.waiting import until
from ui.widgets.viewer.source import ViewerSource


def write_still(path, pixels):
    Image.fromarray(pixels).save(path)
    return finished(path)


class Screen:
    until = staticmethod(until)

    def __init__(self, qtbot, viewer):
        self.qtbot, self.viewer, self.canvas = qtbot, viewer, viewer.canvas

    def settle(self):
        until(lambda: self.viewer.deck.settled)

    def show(self, a, b=None):
        def source(label, given):
            return given if given is None or isinstance(given, ViewerSource) else ViewerSource(label, given)

        self.viewer.set_sources(source("v002", a), source("v001", b))
        self.settle()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.viewer.focusWidget(), QKeySequence(key))
        self.settle()

    def go_to(self, frame):
        self.viewer.go_to(frame)
        self.settle()

    def pixels(self, widget=None):
        image = (widget or self.canvas).grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)

    def place(self, across, down, layer=0):
        return self.canvas.layers()[layer].point_at(across, down)

    def colour(self, across=0.5, down=0.5, layer=0):
        point = self.place(across, down, layer)
        return tuple(self.pixels()[int(point.y()), int(point.x())])

    def bars(self, layer=0):
        """The level of each bar of a numbered frame, lowest bit first."""
        pixels, points = self.pixels(), [self.place((bit + 0.5) / BITS, 0.7, layer) for bit in range(BITS)]
        return [pixels[int(point.y()), int(point.x()), 1] for point in points]

    def number(self, layer=0):
        return as_number(level > 127 for level in self.bars(layer))

    def drag(self, widget, start, *through):
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=QPointF(start).toPoint())
        for point in through:
            QTest.mouseMove(widget, QPointF(point).toPoint())
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=QPointF([start, *through][-1]).toPoint())

    def wheel(self, widget, point, notches):
        still = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(widget, QWheelEvent(point, point, QPoint(), QPoint(0, 120 * notches), *still))

    def probe(self, across, down):
        """The probe's lines, once the file's values are in them."""
        self.canvas.pointer = self.place(across, down)
        self.canvas.pointed.emit()
        until(lambda: self.canvas.readings and all(len(runs) > 4 for runs in self.canvas.readings))
        lines = (" ".join(run.text for run in runs if not run.is_icon) for runs in self.canvas.readings)
        return [" ".join(line.split()) for line in lines]


def as_number(bits):
    return sum(int(bit) << place for place, bit in enumerate(bits))
