"""The log: failures and bugs, in the user's data folder. It holds no key, picture or reply."""

import logging
import platform
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

_MOST_BYTES = 1_000_000


def log_file() -> Path:
    from core.settings import data_folder

    return data_folder() / "stopline.log"


class _Log(logging.Handler):
    """Finds and opens its file at the first entry, so that a run with nothing to say pays nothing."""

    def emit(self, record: logging.LogRecord) -> None:
        # A full disk is a likely thing to be logging.
        with suppress(OSError):
            log_file().parent.mkdir(parents=True, exist_ok=True)
            file = RotatingFileHandler(
                log_file(), maxBytes=_MOST_BYTES, backupCount=2, encoding="utf-8", errors="replace"
            )
            file.setFormatter(
                logging.Formatter(f"%(asctime)s %(levelname)s {platform.system()} %(name)s: %(message)s")
            )
            file.emit(record)
            file.close()


def start_log() -> None:
    """Of Stopline's own modules. A library's could repeat a request's headers."""
    logging.raiseExceptions = False
    for name in ("app", "core", "ui", "__main__"):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [_Log()], False
