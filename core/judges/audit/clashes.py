"""Finds the requests that the spec rules out. Where that is not certain, there is no clash."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.judges.audit.inventory import Inventory
from core.judges.audit.measured import decide_measured
from core.ledger.comparing.amounts import amount_in, in_one_unit
from core.ledger.comparing.names import quality_of, target_key, thing_of
from core.ledger.comparing.phrases import beside_members, literal_in, members_in, stems_in, subject_of
from core.ledger.comparing.whole_film import is_about_the_film
from core.ledger.entries import Ask
from core.ledger.model import Clash, Fix, Ledger, StopLine
from core.ledger.sources import SOURCES
from core.ledger.values import level_of
from core.media.evidence.measurements import Loudness, Measurements
from core.spec.model import Spec, SpecField
from core.spec.words import QUOTED, given_name, without_quoted

_ANY_FILM = Measurements(width=1920, height=1080, frames=240, duration=10, frame_rate=24)
_PICTURE = ("frame", "picture", "image", "canvas", "resolution", "dimension", "format", "aspect", "ratio")
_NAMED_SIZES = {
    "720p": [(1280, 720)],
    "1080p": [(1920, 1080)],
    "2160p": [(3840, 2160)],
    "uhd": [(3840, 2160)],
    "4k": [(3840, 2160), (4096, 2160)],
}
_OTHER_THAN_LOUDNESS = re.compile(r"peak|dbtp|dbfs|range|lra", re.I)
_HEDGED = re.compile(r"\b(?:not?|never|without|avoid|or|if|unless|except|such as|e\.g)\b|n['’]t", re.I)
_ROUGHLY = re.compile(r"\b(?:about|around|roughly|approx\w*)\b|[~≈]", re.I)
_ABOUT_WORDING = {"text", "copy", "wording", "word", "read", "say", "spell", "spelt", "exactly"}
_BOUNDS = {"least", "most", "minimum", "maximum", "min", "max", "under", "over", "between", "exactly"}
_OTHER_COLOUR = 10  # Colours differ beyond this ΔE2000, which is what the audit allows a palette.


def beside_the_spec(ledger: Ledger, spec: Spec) -> Ledger:
    """Return the ledger with its clashes, and with no stop line that keeps what the spec rules out."""
    clashes = {
        fix.key: Clash(
            fix=fix.id,
            who=SOURCES[fix.source].asker or fix.by,
            target=fix.target,
            wanted=fix.wanted,
            field=field.name,
            expect=field.expect,
        )
        for fix in standing_requests(ledger)
        if (field := _field_against(fix, spec))
    }

    def marked(fixes: tuple[Fix, ...]) -> tuple[Fix, ...]:
        return tuple(
            fix.model_copy(update={"clash": clashes[fix.key].objection}) if fix.key in clashes else fix
            for fix in fixes
        )

    lines = tuple(_within(line, ledger, spec) for line in ledger.stop_lines)
    return ledger.model_copy(
        update={
            "fixes": marked(ledger.fixes),
            "offered": marked(ledger.offered),
            "clashes": tuple(clashes.values()),
            "stop_lines": lines,
        }
    )


def standing_requests(ledger: Ledger) -> list[Fix]:
    """Return the notes, opinions and suggestions that still want a value."""
    return [
        fix
        for fix in (*ledger.fixes, *ledger.offered)
        if fix.wanted and fix.target and fix.state in ("open", "stopped", "suggested")
        if not fix.rechecked_by_code
    ]


def _within(line: StopLine, ledger: Ledger, spec: Spec) -> StopLine:
    rate = next((fix.rate for fix in ledger.fixes_on(line.target) if fix.rate), None)
    place = {"frame": line.frame, "last_frame": line.last_frame, "region": line.region}
    kept = Ask(text="", target=line.target, wanted=line.keep, rate=rate, **place)
    field = _field_against(kept, spec) if line.keep else None
    return line.model_copy(update={"keep": "", "spec": field.expect}) if field else line


def _field_against(ask: Ask, spec: Spec) -> SpecField | None:
    films = list(_films_asked_for(ask))
    for field in spec.fields:
        fails = films and all(_fails(field, topics, film) for topics, film in films)
        if fails or _states_another_value(field, ask):
            return field
    return None


def _films_asked_for(ask: Ask) -> Iterator[tuple[set[str], Measurements]]:
    """Yield each film that would answer a request about the file, with the topics that it settles."""

    def film(**figures: Any) -> Measurements:
        return _ANY_FILM.model_copy(update=figures)

    wanted = ask.wanted.casefold()
    if is_about_the_film(ask, "size", *_PICTURE):
        if size := re.fullmatch(r"([1-9]\d{1,4})x([1-9]\d{1,4})", literal_in(wanted)):
            yield {"size", "aspect ratio"}, film(width=int(size[1]), height=int(size[2]))
        for long, short in _NAMED_SIZES.get(wanted.strip(), ()):
            yield from (({"size"}, film(width=w, height=h)) for w, h in ((long, short), (short, long)))
    level = level_of(ask)
    if level is None or level.low != level.high or not 0 < abs(value := level.low * level.size) < 1e6:
        return
    if level.unit == "ratio" and is_about_the_film(ask, "", *_PICTURE):
        yield {"aspect ratio"}, film(width=round(10_000 * value), height=10_000)
    elif level.unit == "s" and is_about_the_film(ask, "duration"):
        rate = ask.rate or 24
        topics = {"duration", "frames"} if ask.rate else {"duration"}
        yield topics, film(duration=value, frame_rate=rate, frames=round(value * rate))
    elif level.unit == "fps" or (not level.unit and target_key(ask.target) in ("framerate", "fps")):
        if is_about_the_film(ask, "speed", "frame", "rate", "framerate", "fps"):
            yield {"frame rate"}, film(frame_rate=value)
    elif level.unit == "lufs" and is_about_the_film(ask, "volume", "mix", "audio", "sound", "integrated"):
        yield {"sound"}, film(has_sound=True, loudness=Loudness(integrated=value, range=0, true_peak=0))


def _fails(field: SpecField, topics: set[str], film: Measurements) -> bool:
    """Return whether the audit would find a mismatch in this film, on one of these topics alone."""
    for claim in decide_measured(field, film, Inventory())[0]:
        about = {each.partition(":")[0] for each in claim.observed.split("; ")}
        said = f"{given_name(field.name, field.expect)} {claim.reading}"
        is_unsettled = "sound" in about and _OTHER_THAN_LOUDNESS.search(said)
        if claim.verdict == "mismatch" and about <= topics and not is_unsettled:
            return True
    return False


def _states_another_value(field: SpecField, ask: Ask) -> bool:
    """Return whether a field gives the request's own target other words, another colour or another number."""
    statement, name = without_quoted(field.expect), given_name(field.name, field.expect)
    is_timed = field.timing is not None and field.timing.mode == "at"
    if is_timed or _HEDGED.search(statement) or _HEDGED.search(without_quoted(ask.wanted)):
        return False
    is_named_for_it = bool(name) and target_key(name) == target_key(ask.target)
    thing, quality = thing_of(ask.target), quality_of(ask.target)
    said = re.sub(r'"_*"|#\w+', " ", statement)

    def is_about_it(words: frozenset[str] | set[str]) -> bool:
        return bool(is_named_for_it and quality) or (thing_of(name) | words) - _BOUNDS == thing

    if len(quoted := QUOTED.findall(field.expect)) == 1 and quality_of(name) in ("", "wording"):
        asks_for_copy = QUOTED.search(ask.wanted) and quality in ("", "wording")
        named = (thing_of(name) | set(stems_in(said))) - _ABOUT_WORDING
        if asks_for_copy and (is_named_for_it or (thing - _ABOUT_WORDING or {""}) <= named):
            return literal_in(quoted[0]) != literal_in(ask.wanted)
    if quality_of(name) not in ("", quality):
        return False
    if quality == "color" and is_about_it(beside_members(said, "color")):
        return _is_another_colour(statement, ask.wanted)
    stated, level = amount_in(statement, ask.rate), level_of(ask)
    # With no quality, "title: 2 s" could be when it comes or how long it stays.
    if not (stated and level and quality and is_about_it(subject_of(said))) or stated.is_step:
        return False
    if _ROUGHLY.search(statement):
        low, high = sorted((0.9 * stated.low, 1.1 * stated.high))
        stated = replace(stated, low=low, high=high)
    both = in_one_unit([stated, level])
    is_measured = is_about_the_film(ask, "duration") or level.unit == "lufs"  # Those have tolerances.
    same_measure = is_named_for_it or (stated.unit and level.unit and _measures(statement, quality))
    return bool(both and same_measure and not is_measured and both[0].side_of(both[1]))


def _measures(statement: str, quality: str) -> bool:
    """Return whether a statement such as "the title is 85 px" gives this quality, and not a margin."""
    amount = amount_in(statement)
    is_a_size = quality in ("size", "height") and amount is not None and amount.unit in ("px", "pt")
    return (is_a_size and "wide" not in statement) or quality in map(quality_of, statement.split())


def _is_another_colour(statement: str, wanted: str) -> bool:
    codes = [re.findall(r"#[0-9a-f]{6}\b", text.casefold()) for text in (statement, wanted)]
    if all(len(each) == 1 for each in codes):
        from coloraide import Color  # slow to import, and few specs name a colour by number

        return Color(codes[0][0]).delta_e(codes[1][0], method="2000") > _OTHER_COLOUR
    stated, asked = members_in(statement, "color"), members_in(wanted, "color")
    return bool(stated and asked and not stated & asked and not beside_members(wanted, "color"))
