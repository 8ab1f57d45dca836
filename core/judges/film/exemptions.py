"""A brief can declare "no text" or "sound none" to drop an axis. These checks test that it is true."""

from collections.abc import Iterable, Sequence

from core.judges.film.axes import AXES, DIALS, Axis, Dial
from core.judges.film.lettering import FrameLettering
from core.judges.film.record import Contradiction, Exemption
from core.media.evidence.model import SILENT_LUFS, Evidence
from core.media.info import MediaInfo
from core.media.masks import Mask
from core.spec.declarations import declarations_of
from core.spec.model import Declaration, Spec
from core.spec.words import excerpt

SILENCE_OFFER = (
    "This film is silent, and its brief does not say so. Declare “sound none” if that is meant; "
    "otherwise the silence is judged as its sound."
)
DROPS: dict[Declaration, Axis] = {"sound none": "sound", "no text": "type"}

# Momentary loudness is taken over 0.4 s, so a slate's beep shows this far to either side of it.
_SMEAR_SECONDS = 0.3


def declared(spec: Spec) -> tuple[Declaration, ...]:
    return tuple(dict.fromkeys((*spec.declarations, *declarations_of(spec.fields))))


def should_offer_silence(spec: Spec, evidence: Evidence) -> bool:
    return evidence.is_silent and "sound none" not in declared(spec)


def with_silence_declared(spec: Spec) -> Spec:
    return spec.model_copy(update={"declarations": tuple(dict.fromkeys((*spec.declarations, "sound none")))})


def check_silence(info: MediaInfo, evidence: Evidence, masks: Sequence[Mask]) -> Exemption:
    """Check "sound none". Audible sound outside the slates voids the declaration."""
    sound = evidence.sound
    if sound is None or evidence.is_silent:
        return Exemption(declaration="sound none")

    def on_a_slate(seconds: float) -> bool:
        around = (max(0.0, seconds + shift) for shift in (-_SMEAR_SECONDS, 0, _SMEAR_SECONDS))
        return any(mask.hides(info.frame_at(each)) for each in around for mask in masks)

    heard = [(level, place * sound.step) for place, level in enumerate(sound.curve) if level > SILENT_LUFS]
    outside = [each for each in heard if not on_a_slate(each[1])]
    if heard and not outside:
        return Exemption(declaration="sound none")
    _, loudest = max(outside, default=(0.0, 0.0))
    found = f"audible sound (peaking at {sound.loudness.true_peak:.1f} dBTP)"
    return Exemption(
        declaration="sound none", voided_by=Contradiction(found=found, frame=info.frame_at(loudest))
    )


def check_no_text(lettering: Sequence[FrameLettering], frames_read: Iterable[int]) -> Exemption:
    """Check "no text". Any lettering that was recognised voids the declaration."""
    voided_by = None
    if lettering:
        longest = max(lettering, key=lambda each: len(each.text))
        voided_by = Contradiction(
            found=f"the lettering {excerpt(longest.text)}", frame=longest.frame, region=longest.region
        )
    return Exemption(declaration="no text", voided_by=voided_by, frames_read=tuple(sorted(frames_read)))


def judged_axes(exemptions: Iterable[Exemption]) -> tuple[Axis, ...]:
    dropped = {DROPS[each.declaration] for each in exemptions if each.voided_by is None}
    return tuple(axis for axis in AXES if axis not in dropped)


def judged_dials(exemptions: Iterable[Exemption]) -> tuple[Dial, ...]:
    has_type = "type" in judged_axes(exemptions)
    return tuple(dial for dial in DIALS if has_type or dial != "text")
