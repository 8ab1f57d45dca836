"""Text recognition. It runs in the model process, and does not need torch."""

from PIL import Image
from rapidocr import RapidOCR

from core.media.pixels import Box
from core.models.embedded.messages import TextReading


class Recogniser:
    def __init__(self) -> None:
        self._engine = RapidOCR(
            params={
                "Global.log_level": "critical",
                # Together, these two give a score for each letter.
                "Global.return_word_box": True,
                "Global.return_single_char_box": True,
            }
        )

    def read(self, image: Image.Image) -> list[TextReading]:
        found = self._engine(image)
        readings = []
        for row, text in enumerate(getattr(found, "txts", None) or ()):
            corners = found.boxes[row] / image.size
            (left, top), (right, bottom) = corners.min(0).round(4), corners.max(0).round(4)
            box = Box(left=left, top=top, right=right, bottom=bottom)
            score = round(float(found.scores[row]), 3)
            weakest = min((each for sign, each, _ in found.word_results[row] if sign.isalnum()), default=0)
            readings.append(TextReading(text=text, score=score, box=box, weakest=round(float(weakest), 3)))
        return readings
