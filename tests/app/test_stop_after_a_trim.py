from pathlib import Path

import numpy as np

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
