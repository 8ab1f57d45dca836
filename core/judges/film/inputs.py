"""What the film judge is shown. It never includes an earlier score, which would sway the new one."""

from pydantic import Field

from core.frozen import Frozen
from core.judges.film.axes import DIALS, Dial
from core.ledger.model import Fix
from core.media.evidence.changes import Changes
from core.media.judged import Footage
from core.media.masks import Mask
from core.media.pixels import Pixels
from core.spec.model import Spec


class Reference(Frozen):
    name: str  # for people; no model sees it
    content: str  # the hash of its bytes
    footage: Footage
    dials: tuple[Dial, ...] = DIALS
    seniority: int = 0  # The higher, the earlier the shot was given it. The library's films have none.


class FilmInput(Frozen):
    footage: Footage
    spec: Spec  # the brief; its notes are the design notes
    frames: dict[int, Pixels] = Field(default_factory=dict, repr=False)  # those that `frames_wanted` names
    design_notes: tuple[str, ...] = ()  # any that are kept outside the brief
    changes: Changes | None = None  # since the previous version
    references: tuple[Reference, ...] = ()  # in order of preference
    file_names: tuple[str, ...] = ()  # of the shot's versions, to keep out of the prompts
    own_versions: frozenset[str] = frozenset()  # the contents of the shot's versions, this one included
    fixes: tuple[Fix, ...] = ()  # the ledger as it stood before this round, oldest first
    masks: tuple[Mask, ...] = ()
    round: int = 1  # the version's ordinal, by which the order of comparisons alternates
