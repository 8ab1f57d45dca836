"""What the film judge is shown. It never includes an earlier score, which would sway the new one."""

from pydantic import Field

from core.frozen import Frozen
from core.judges.film.axes import DIALS, Dial
from core.ledger.model import Fix
from core.media.judged import Footage
from core.media.masks import Mask
from core.media.pixels import Box, Pixels
from core.spec.model import Spec


class Reference(Frozen):
    name: str  # for people; no model sees it
    content: str  # the hash of its bytes
    footage: Footage
    dials: tuple[Dial, ...] = DIALS
    seniority: int = 0  # The higher, the earlier the shot was given it. The library's films have none.


class FixFrames(Frozen):
    """The place of one or more open fixes, in the version that they were asked of and in this one."""

    ids: tuple[str, ...]
    before: Pixels | None = Field(repr=False)  # None if the older version can no longer be read.
    after: Pixels = Field(repr=False)
    frame: int  # In this version.
    region: Box | None = None
    matched: bool = True  # If not, `after` is only the frame at about the same time.
    guessed: tuple[str, ...] = ()  # The ids of those that name no moment, whose frame code has chosen.


class FilmInput(Frozen):
    footage: Footage
    spec: Spec  # the brief; its notes are the design notes
    frames: dict[int, Pixels] = Field(default_factory=dict, repr=False)  # those that `frames_wanted` names
    design_notes: tuple[str, ...] = ()  # any that are kept outside the brief
    changes: tuple[str, ...] = ()  # What was measured to have changed since the previous version, in words.
    references: tuple[Reference, ...] = ()  # in order of preference
    file_names: tuple[str, ...] = ()  # of the shot's versions, to keep out of the prompts
    own_versions: frozenset[str] = frozenset()  # the contents of the shot's versions, this one included
    fixes: tuple[Fix, ...] = ()  # the ledger as it stood before this round, oldest first
    raised_now: tuple[Fix, ...] = ()  # What the measurements, the audit and people first ask of this version.
    # Each earlier request of the judge's or a person's, by key, at the place that now shows the same thing.
    placed: dict[str, Fix] = Field(default_factory=dict)
    before_and_after: tuple[FixFrames, ...] = ()  # The most urgent comes first.
    masks: tuple[Mask, ...] = ()
    round: int = 1  # the version's ordinal, by which the order of comparisons alternates

    @property
    def known_fixes(self) -> tuple[Fix, ...]:
        return *self.fixes, *self.raised_now
