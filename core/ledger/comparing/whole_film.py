"""Tells requests about the film itself, such as its length, from those about something in it."""

from core.ledger.comparing.names import quality_of, thing_of
from core.ledger.entries import Ask

_THE_FILM = {"film", "video", "movie", "spot", "ad", "advert", "promo", "piece", "edit", "master", "file"}
_THE_FILM |= {"overall", "total", "whole", "full", "final", "output", "delivery", "export", "render"}
_MAY_BE_A_PART = {"shot", "clip", "cut"}


def is_about_the_film(ask: Ask, quality: str, *other_words: str) -> bool:
    """Return whether its target names only the film, this quality and these words."""
    allowed = _THE_FILM.union(other_words, _MAY_BE_A_PART if ask.frame is None else ())
    is_whole = ask.region is None and ask.last_frame is None and not {"final", "shot"} <= thing_of(ask.target)
    return (
        bool(ask.target)
        and is_whole
        and quality_of(ask.target) in ("", quality)
        and thing_of(ask.target) <= allowed
    )


def with_measured_length(ask: Ask, seconds: float | None) -> Ask:
    """Give a request about the film's length its value now, so that no stop line keeps a wrong length."""
    is_length = quality_of(ask.target) == "duration" and is_about_the_film(ask, "duration")
    # At a moment, "length" alone may be that of whatever is on screen.
    is_clear = ask.frame is None or thing_of(ask.target)
    if ask.now or not (seconds and is_length and is_clear):
        return ask
    return ask.model_copy(update={"now": f"{round(seconds, 2):g} s"})
