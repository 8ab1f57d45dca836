from .axes import AXES as AXES, DIALS as DIALS, GOOD as GOOD, HIGHEST as HIGHEST, LOWEST as LOWEST
from .axes import NOISE as NOISE, REFERENCES_A_DIAL as REFERENCES_A_DIAL, Axis as Axis, Dial as Dial
from .exemptions import SILENCE_OFFER as SILENCE_OFFER
from .judge import FilmPanel as FilmPanel
from .library import LibraryFilm as LibraryFilm, reference_library as reference_library
from .rules import AxisResult as AxisResult, FilmVerdict as FilmVerdict
