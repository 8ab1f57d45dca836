from pathlib import Path

import numpy as np
import pytest

from tests.support.film import FilmJudge, Round, fix
from tests.support.media import finished, write_film


def test_a_trim_does_not_make_the_same_picture_another_target(stopline):
    blocks = np.random.default_rng(3).integers(40, 200, (84, 6, 8, 3), dtype=np.uint8)
    frames = list(blocks.repeat(12, axis=1).repeat(16, axis=2))
    Path("brief.yaml").write_text("rate: 24 fps\n")
    for number, (trimmed, wanted) in enumerate([(0, "brighter"), (36, "darker"), (36, "brighter")], 1):
        film = write_film(Path(f"spot_v{number:03}.mov"), frames[trimmed : 81 + number])
        finished(film)
        stopline("judge", "brief.yaml", film, "--project", "show.stopline", "--judges", "measurement")
        said = ["--target", "exposure", "--wanted", wanted, "--at", 60 - trimmed, "--by", "Cleo", "--json"]
        noted = stopline("note", "show.stopline", "Please.", "--shot", "spot", *said).json
    assert [(line["frame"], line["values"]) for line in noted["stop_lines"]] == [
        (24, ["brighter", "darker", "brighter"])
    ]


@pytest.fixture(scope="module")
def trimmed_films(tmp_path_factory):
    """Each is a second and a half shorter at the start than the one before."""
    folder = tmp_path_factory.mktemp("films")
    blocks = np.random.default_rng(4).integers(40, 200, (24, 6, 8, 3), dtype=np.uint8)
    frames = list(blocks.repeat(6, axis=1).repeat(8, axis=2))
    return [finished(write_film(folder / f"spot_v{n + 1:03}.mov", frames[6 * n :], rate=4)) for n in range(3)]


def test_the_judge_turns_back_though_the_film_is_trimmed(stopline, server, trimmed_films):
    Path("brief.yaml").write_text("rate: 4 fps\n")
    shot = ["show.stopline", "--shot", "spot"]
    rounds = [
        Round({"type": 6}, [fix("title size", "85 px", now="60 px", second=5)]),
        Round({"type": 6}, [fix("title size", "40 px", now="60 px", second=3.25)], {"F1": "still"}),
        Round({"type": 6}, [fix("title size", "85 px", now="60 px", second=2.25)], {"F1": "still"}),
    ]
    for film, said in zip(trimmed_films, rounds, strict=True):
        server.reply = FilmJudge([said])
        stopline("judge", "brief.yaml", film, "--project", *shot, "--judges", "film", *server.flags)
        if film == trimmed_films[1]:
            for text in ("The title should be red.", "The music could be louder."):
                stopline("note", *shot, text, "--by", "Cleo")
    ledger = stopline("ledger", *shot, "--json").json
    assert [each["state"] for each in ledger["fixes"]] == ["stopped", "refused", "open", "open"]
    assert [(each["keep"], each["values"]) for each in ledger["stop_lines"]] == [
        ("60 px", ["85 px", "40 px", "85 px"])
    ]
    # The note on the title is shown where the title is, and the one on the music is not shown.
    asked = server.requests[-1].text
    assert "only a guess at where to look: F3." in asked and "or mark 'cannot tell': F4." in asked
