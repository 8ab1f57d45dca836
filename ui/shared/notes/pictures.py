"""Pictures that go with notes: choosing them, keeping them, and showing them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFileDialog, QPushButton, QWidget

from core.errors import StoplineError
from core.ledger import Attachment
from core.project import Project
from core.task import Task
from core.usecases.conversation import ReadAttachment, attached_picture, read_attachment
from ui.widgets.background import Background
from ui.widgets.mime import local_files
from ui.widgets.parts import Dialog, Growing, column, row
from ui.widgets.picture import FittedPicture
from ui.widgets.prompts import file_kinds
from ui.widgets.text import ElidedLabel, button, tooltip
from ui.widgets.theme import icon

# A file that was chosen or dropped, or the pixels that were pasted.
OfferedPicture = Path | QImage

THUMBNAIL = QSize(88, 56)
_PASTED = "Pasted picture.png"
_PICTURES = file_kinds("Pictures", (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".exr", ".dpx"))


def pictures_in(data: QMimeData) -> list[OfferedPicture]:
    """Return the pictures in what was dropped or pasted."""
    if files := local_files(data):
        return list(files)
    # Office programs put a picture of copied words beside them. Browsers put a picture's address beside it.
    is_words = data.text().strip() and "://" not in data.text()
    return [QImage(data.imageData())] if data.hasImage() and not is_words else []


def name_of_picture(picture: OfferedPicture) -> str:
    return picture.name if isinstance(picture, Path) else _PASTED


def choose_pictures(parent: QWidget, chosen: Callable[[Sequence[OfferedPicture]], object]) -> None:
    dialog = QFileDialog(parent.window(), "Attach a picture", "", _PICTURES)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
    dialog.open()


@contextmanager
def as_files(pictures: Sequence[OfferedPicture]) -> Iterator[list[Path]]:
    """Give each picture a file, which for a pasted one lasts only as long as the block."""
    with ExitStack() as stack:

        def written(image: QImage) -> Path:
            path = Path(stack.enter_context(TemporaryDirectory()), _PASTED)
            image.save(str(path))
            return path

        yield [each if isinstance(each, Path) else written(each) for each in pictures]


def read_pictures(project: Project, pictures: Sequence[OfferedPicture]) -> list[ReadAttachment]:
    with as_files(pictures) as paths:
        return [read_attachment(project, path, Task()) for path in paths]


def kept_picture(project: Project, attachment: Attachment) -> QImage:
    return QImage.fromData(attached_picture(project, attachment.picture))


def thumbnail_of(image: QImage) -> QImage:
    """Return a copy that is large enough for a screen with twice the pixels."""
    return image.scaled(
        THUMBNAIL * 2, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


def picture_button(name: str, thumbnail: QImage | None, clicked: Callable[[], object]) -> QPushButton:
    made = button("", clicked, "figure")
    made.setIcon(QIcon(QPixmap.fromImage(thumbnail)) if thumbnail else icon("image-outline"))
    made.setIconSize(THUMBNAIL)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(name))
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


class EnlargedPicture(Dialog):
    def __init__(self, parent: QWidget, attachment: Attachment, remove: Callable[[], object]) -> None:
        super().__init__(parent.window(), attachment.name)
        self.resize(parent.window().size() * 0.8)
        self.picture = FittedPicture()

        def take_off() -> None:
            self.accept()
            remove()

        about = ElidedLabel(f"{attachment.name}, attached by {attachment.by}", role="muted")
        close = button("Close", self.accept)
        foot = row(Growing(about), button("Remove the picture", take_off, "flat"), close)
        self.setLayout(column(Growing(self.picture), foot, margins=(12, 12, 12, 12)))
        close.setFocus()

    def load(self, read: Callable[[], QImage]) -> None:
        Background(self).run(read, self.picture.set_image, self._say_why_not)

    def _say_why_not(self, error: StoplineError) -> None:
        self.picture.without = str(error)
        self.picture.update()
