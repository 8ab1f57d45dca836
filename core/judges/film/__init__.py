"""The film judge scores a film's taste on eight axes, and compares it with reference films.

A model reports what it sees, and code turns that into the verdict. A film is rejected until it earns a pass.
"""

from core.judges.film.judge import FilmJudge
