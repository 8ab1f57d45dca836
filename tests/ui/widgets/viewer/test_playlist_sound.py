from dataclasses import replace

import numpy as np
import pytest

from core.media import PLAYBACK_RATE, open_media
from tests.support.media import SAMPLE_RATE, numbered_frame, write_film, write_sound_tracks
from tests.ui.widgets.viewer.test_playback import Loudspeaker
from ui.widgets.viewer.playback import sound
from ui.widgets.viewer.playlist.reading import playlist_sound
from ui.widgets.viewer.playlist.reel import ListedClip, PlaylistReel
from ui.widgets.viewer.source import ViewerClip, ViewerSource


def clip_of(path, **trim):
    with open_media(path) as media:
        return ViewerClip(ViewerSource(path.stem, path), media.info, **trim)


@pytest.fixture
def stairs(tmp_path):
    """Its sound's level is a hundredth for each frame's number."""
    level = np.repeat(np.arange(24, dtype=np.float32) / 100, SAMPLE_RATE // 24)
    frames = map(numbered_frame, range(24))
    return write_film(tmp_path / "stairs.mov", frames, sound=np.stack([level] * 2), sound_codec="pcm_s16le")


def levels(samples):
    """Each level in hundredths, with how many samples it lasts."""
    level = np.round(samples[:, 0] / 327.68).astype(int)
    starts = [0, *np.flatnonzero(np.diff(level)) + 1]
    return list(zip(level[starts].tolist(), np.diff([*starts, len(level)]).tolist(), strict=True))


def test_each_clip_gives_its_own_trimmed_sound_or_silence_for_exactly_its_length(
    stairs, counted_fast, tmp_path
):
    mono = write_sound_tracks(tmp_path / "mono.mov", [np.full(SAMPLE_RATE // 5, 0.5, np.float32)])
    gone = replace(clip_of(stairs, last=0), source=ViewerSource("gone", tmp_path / "gone.mov"))
    stored = replace(
        clip_of(stairs, first=20, last=20), source=ViewerSource("copy", film=stairs.read_bytes())
    )
    clips = [clip_of(stairs, first=10, last=11), clip_of(counted_fast, last=2), clip_of(mono), gone, stored]
    reel = PlaylistReel([ListedClip(each) for each in clips])
    heard = levels(np.concatenate(list(playlist_sound(reel, lambda listed: None, 1 / 48))))
    assert heard[:3] == [(10, 1000), (11, 2000), (0, 2400)]
    assert heard[3][0] > 30
    assert heard[3][1] == PLAYBACK_RATE // 5
    assert heard[4:] == [(0, 2000), (20, 2000)]


def test_one_stream_of_sound_runs_across_the_cuts(screen, stairs, counted, monkeypatch):
    speakers = []
    monkeypatch.setattr(
        sound, "open_sink", lambda parent: speakers.append(Loudspeaker(parent)) or speakers[-1]
    )
    held = clip_of(counted, last=0)
    screen.viewer.set_playlist(
        [clip_of(stairs, first=5, last=8), held, clip_of(stairs, first=15), clip_of(counted)]
    )
    screen.until(lambda: screen.viewer.deck.clip_feeds.is_ready(screen.viewer.deck.playlist, 8, ""))
    screen.press("Space")
    screen.until(lambda: speakers and not speakers[-1].bytesFree())
    heard = levels(np.frombuffer(speakers[-1].heard.data().data(), np.int16).reshape(-1, 2))
    whole = [5, 6, 7, 8, 0, *range(15, 24), 0]
    start = whole.index(heard[0][0])
    assert [level for level, _ in heard] == whole[start : start + len(heard)]
