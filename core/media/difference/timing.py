"""Says what the matches mean for the cut: what was removed, added, moved or retimed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from core.media.difference.model import Change, ChangeKind, MatchedSpan
from core.media.difference.pairs import shown_by
from core.media.evidence.events import runs, runs_of
from core.media.evidence.model import Span
from core.media.info import MediaInfo

_SAME_SPEED = 0.005


def timing_changes(matches: Sequence[MatchedSpan], old: MediaInfo, new: MediaInfo) -> tuple[Change, ...]:
    """Return the changes in the newer version's order. What was only pushed along has not changed."""
    firsts, repeats = _first_uses(matches, old)
    in_order = _in_order(firsts)
    changes = [
        *_removed(firsts, old, new),
        *_added(matches, new),
        *(_change("added", each, f"{_frames(each.length)} used again", each.old) for each in repeats),
        *_moved(firsts, in_order),
        *(change for match in firsts for change in _retimed(match, old, new)),
        *_rendered_otherwise(matches, old, new),
    ]
    return tuple(sorted(changes, key=lambda change: change.first))


def _change(kind: ChangeKind, span: Span, figure: str, old: Span | None = None) -> Change:
    return Change(kind=kind, first=span.first, last=span.last, figure=figure, old=old)


def _frames(count: int) -> str:
    return f"{count:,} frame{'' if count == 1 else 's'}"


def _first_uses(
    matches: Sequence[MatchedSpan], old: MediaInfo
) -> tuple[list[MatchedSpan], list[MatchedSpan]]:
    """Tell the matches, or their parts, that show old frames again. The longest match has the first claim."""
    used = np.zeros(old.last_frame - old.first_frame + 1, bool)
    firsts: list[MatchedSpan] = []
    repeats: list[MatchedSpan] = []
    for match in sorted(matches, key=lambda each: -each.old.length):
        shown = np.array(shown_by(match))
        again = used[shown - old.first_frame]
        if match.old_frames:
            (repeats if again.mean() > 0.5 else firsts).append(match)
        else:
            for flags, parts in ((again, repeats), (~again, firsts)):
                for first, last in runs(flags):
                    span = Span(first=int(shown[first]), last=int(shown[last]))
                    parts.append(MatchedSpan(first=match.first + first, last=match.first + last, old=span))
        used[match.old.first - old.first_frame : match.old.last - old.first_frame + 1] = True
    return sorted(firsts, key=lambda each: each.first), repeats


def _in_order(matches: Sequence[MatchedSpan]) -> set[int]:
    """Return the places of the matches that keep their order and hold the most frames between them."""
    starts = np.array([match.old.first for match in matches])
    totals, earlier = np.zeros(len(matches) + 1), []
    for place, match in enumerate(matches):
        # Entry 0 stands for the empty chain. Of two that are as long, the one at its old time stays.
        before = int(np.argmax(totals[: place + 1] * np.r_[True, starts[:place] < match.old.first]))
        totals[place + 1] = totals[before] + match.length + 0.5 * (match.first == match.old.first)
        earlier.append(before)
    kept, at = set(), int(totals.argmax())
    while at:
        kept.add(at - 1)
        at = earlier[at - 1]
    return kept


def _moved(matches: Sequence[MatchedSpan], in_order: set[int]) -> Iterator[Change]:
    for place, match in enumerate(matches):
        if place not in in_order:
            passed = any(each < place and matches[each].old.first > match.old.first for each in in_order)
            figure = f"{_frames(match.length)} moved {'later' if passed else 'earlier'}"
            yield _change("moved", match, f"{figure}, from frame {match.old.first}", match.old)


def _uncovered(spans: Sequence[Span], info: MediaInfo) -> Iterator[Span]:
    reached = info.first_frame
    for first, last in (*sorted((each.first, each.last) for each in spans), (info.last_frame + 1,) * 2):
        if first > reached:
            yield Span(first=reached, last=first - 1)
        reached = max(reached, last + 1)


def _removed(matches: Sequence[MatchedSpan], old: MediaInfo, new: MediaInfo) -> Iterator[Change]:
    for gone in _uncovered([match.old for match in matches], old):
        before = next((each for each in matches if each.old.last == gone.first - 1), None)
        after = next((each for each in matches if each.old.first == gone.last + 1), None)
        # A lower rate or a higher speed passes over a few frames at either end, as it does in between.
        if gone.length < max((_stride(each) for each in (before, after) if each), default=1):
            continue
        if before:
            at, how = min(before.last + 1, new.last_frame), "cut out" if after else "trimmed from the end"
        else:
            at, how = new.first_frame, "trimmed from the start" if after else "removed"
        yield _change("removed", Span(first=at, last=at), f"{_frames(gone.length)} {how}", gone)


def _stride(match: MatchedSpan) -> int:
    return max((abs(later - earlier) for earlier, later in pairwise(match.old_frames)), default=1)


def _added(matches: Sequence[MatchedSpan], new: MediaInfo) -> Iterator[Change]:
    for span in _uncovered(matches, new):
        ends = (span.first == new.first_frame, span.last == new.last_frame)
        where = {(True, False): " at the start", (False, True): " at the end"}.get(ends, "")
        yield _change("added", span, f"{_frames(span.length)} added{where}")


def _retimed(match: MatchedSpan, old: MediaInfo, new: MediaInfo) -> Iterator[Change]:
    if not match.old_frames and match.length == match.old.length:
        return
    shown = shown_by(match)
    was, now = _seconds(match.old, old), _seconds(match, new)
    # Rounding to whole frames leaves this much doubt about a length.
    slack = 1.01 * max(was / match.old.length, now / match.length) if _rates_differ(old, new) else 0
    if shown[-1] < shown[0]:
        figure = "played backwards"
    elif abs(was - now) <= max(slack, _SAME_SPEED * was) and (slack or was != now):
        return
    elif match.old.length == 1:
        figure = f"held for {_frames(match.length)}"
    elif match.old.length == match.length and not slack:
        figure = "played unevenly"
    else:
        # The slope of a fitted line is not upset by the part frames at the ends.
        times = [new.time_of(number) for number in range(match.first, match.last + 1)]
        speed = np.polyfit(times, [old.time_of(number) for number in shown], 1)[0]
        figure = f"{'faster' if speed > 1 else 'slower'}, at {speed:.0%} speed"
    yield _change("retimed", match, figure, match.old)


def _seconds(span: Span, info: MediaInfo) -> float:
    return info.time_of(span.last + 1) - info.time_of(span.first)


def _rates_differ(old: MediaInfo, new: MediaInfo) -> bool:
    return old.rate != new.rate or bool(old.variable_times or new.variable_times)


def _rendered_otherwise(matches: Sequence[MatchedSpan], old: MediaInfo, new: MediaInfo) -> Iterator[Change]:
    """Yield the changes of rate and step, and the frames that are missing from only one version."""
    whole = Span(first=new.first_frame, last=new.last_frame)
    is_assumed = any(
        each.name == "rate" and each.origin == "default" for each in (*old.assumptions, *new.assumptions)
    )
    is_steady = not old.variable_times and not new.variable_times
    was, now = float(old.rate or 0), float(new.rate or 0)
    if matches and was and now and is_steady and not is_assumed and abs(now / was - 1) > 1e-4:
        yield _change("retimed", whole, f"{now:.5g} fps instead of {was:.5g}")
    if matches and old.frame_step != new.frame_step:
        yield _change("retimed", whole, f"rendered in steps of {new.frame_step} instead of {old.frame_step}")
    were_missing, are_missing = set(old.missing_frames), set(new.missing_frames)
    if not were_missing and not are_missing:
        return
    shown = {now: before for match in matches for now, before in enumerate(shown_by(match), match.first)}
    for first, last in runs_of(n for n in shown if shown[n] in were_missing and n not in are_missing):
        span = Span(first=first, last=last)
        yield _change("added", span, f"{_frames(span.length)} no longer missing")
    for first, last in runs_of(n for n in shown if n in are_missing and shown[n] not in were_missing):
        span, ends = Span(first=first, last=last), sorted((shown[first], shown[last]))
        yield _change("removed", span, f"{_frames(span.length)} missing", Span(first=ends[0], last=ends[1]))
