"""The log of failures and bugs, kept in the user's data folder. It never holds a key, picture or reply."""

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
    """A handler that opens the file only to write an entry, so a run that logs nothing costs nothing."""

    def emit(self, record: logging.LogRecord) -> None:
        # The failure being logged may well be a full disk, so writing the log may fail too.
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
    """Start logging Stopline's own modules. Libraries are left out, as they may log request headers."""
    logging.raiseExceptions = False
    for name in ("app", "core", "ui", "__main__"):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [_Log()], False
