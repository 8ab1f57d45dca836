"""The checks, each of which finds one kind of fault or a few that rest on the same figures."""

from core.media.faults.check import PictureCheck, SoundCheck
from core.media.faults.checks.detail.check import DetailCheck
from core.media.faults.checks.finish.banding import Banding
from core.media.faults.checks.finish.fringes import AlphaFringes
from core.media.faults.checks.lettering.unsafe import UnsafeLettering
from core.media.faults.checks.light.light_check import LightCheck
from core.media.faults.checks.movement.hitches import HitchCheck
from core.media.faults.checks.movement.strays import StrayShotCheck
from core.media.faults.checks.picture.black_edges import BlackEdges
from core.media.faults.checks.picture.clipped_picture import ClippedPicture
from core.media.faults.checks.picture.missing_textures import MissingTextures
from core.media.faults.checks.pops.flashes import FlashCheck
from core.media.faults.checks.pops.pops import PopCheck
from core.media.faults.checks.sound.length import SoundLengthCheck
from core.media.faults.checks.sound.mix import MixCheck

PICTURE_CHECKS: tuple[type[PictureCheck], ...] = (
    HitchCheck,
    StrayShotCheck,
    PopCheck,
    FlashCheck,
    LightCheck,
    DetailCheck,
    Banding,
    AlphaFringes,
    MissingTextures,
    BlackEdges,
    ClippedPicture,
    UnsafeLettering,
)
SOUND_CHECKS: tuple[type[SoundCheck], ...] = (MixCheck, SoundLengthCheck)
