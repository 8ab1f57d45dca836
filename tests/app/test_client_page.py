"""The client's page, from the command that makes it, through a browser, to the reply that Stopline reads."""

import shutil
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from core.project.reviews.ledgers import read_ledger
from core.project.shots.naming import find_shot
from core.project.storage.store import Project
from core.usecases.ledger.approvals import sign_off
from core.usecases.replies import read_reply
from core.usecases.reviewing.workspace import Workspace
from tests.support.browser import DESKTOP, PHONE, Client, chromium
from tests.support.client_pages import page_data, say
from tests.support.media import finished, flat, numbered_frame, tone, write_film, write_sequence
from tests.support.projects import add

HOSTILE = '</script><img src="x" onerror="alert(1)"> <!-- שלום 😀'
UNEVEN = [0, 0.04, 0.05, 0.2, 0.21, 0.3, 0.34, 0.5]


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """sh010 is at 23.976 with sound, sh020 a tall sequence with a gap, sh030 uneven, and sh040 a still."""
    folder = tmp_path_factory.mktemp("show")
    with Workspace(folder / "show.stopline", create=True) as workspace:
        frames = [numbered_frame(number) for number in range(72)]
        add(workspace, write_film(folder / "sh010_v001.mov", frames, Fraction(24000, 1001), sound=tone(3)))
        numbers = [1001, 1002, 1003, 1006, 1007, 1008]
        tall = write_sequence(
            folder / "sh020_v001", numbers, "sh020.{}.png", lambda n: numbered_frame(n, (97, 171))
        )
        add(workspace, tall)
        add(workspace, write_film(folder / "sh030_v001.mp4", frames[:8], 25, times=UNEVEN))
        for number, size in enumerate(("85 px", "40 px", "85 px"), 1):
            Image.fromarray(flat((60 * number, 90, 30))).save(path := folder / f"sh040_v{number:03}.png")
            still = add(workspace, finished(path), maker="Ada")
            say(workspace.project, still, f"Title size: {size} {HOSTILE}", target="title size", wanted=size)
        sign_off(workspace.project, still.id, "Lea", "Good enough.")
    return folder


@pytest.fixture
def show(made, tmp_path):
    shutil.copytree(made, tmp_path, dirs_exist_ok=True)
    return tmp_path / "show.stopline"


def exported(stopline, show, *flags, output="page.html"):
    ran = stopline("export", show, "--format", "client", "--output", output, "--json", *flags)
    assert ran.status == 0, ran.err
    return show.parent / ran.json["output"]


def notes_on(show, shot):
    with Project(show) as project:
        ledger = read_ledger(project, find_shot(project, shot))
    return {each.text: each for each in (*ledger.fixes, *ledger.comments)}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_client_plays_steps_draws_comments_and_approves_and_stopline_reads_the_reply(
    browser, stopline, show, tmp_path, device
):
    with Client(browser, exported(stopline, show, "--title", HOSTILE), device) as client:
        page = client.page
        expect(page.locator("h1")).to_have_text(HOSTILE)
        assert client.numbers() == (0, 0)
        client.press("Repeat this shot")
        client.press("Play")
        expect(page.locator("#frame")).not_to_have_text("0")
        client.press("Pause")
        paused, burnt_in = client.numbers()
        assert paused == burnt_in
        page.get_by_label("Position in the shot").fill("47")
        client.press("Next frame")
        assert client.numbers() == (48, 48)
        client.write(f"Make it warmer. {HOSTILE}")
        client.press("Previous frame")
        client.press("Add comment")
        client.press("Ask for changes")

        client.press("Next shot")
        for _ in range(3):
            client.press("Next frame")
        assert client.numbers() == (1006, 1006)
        client.press("Box")
        client.draw((0.25, 0.1), (0.5, 0.2), (0.75, 0.4))
        red, green, blue = np.moveaxis(client.picture().astype(int), 2, 0)
        rows, columns = np.nonzero((red > 200) & (green > 160) & (blue < 120))
        assert (columns.min() / red.shape[1], rows.max() / red.shape[0]) == pytest.approx(
            (0.25, 0.4), abs=0.02
        )
        client.write("Remove this.")
        page.get_by_label("A range").check()
        page.get_by_label("Position in the shot").fill("5")
        assert client.numbers() == (1008, 1008)
        client.press("Add comment")

        client.press("Next shot")
        client.press("Approve")
        client.press("Next shot")
        expect(page.locator("#notes .words").first).to_have_text(f"Title size: 85 px {HOSTILE}")
        page.get_by_label("40 px", exact=True).check()
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        reply = client.save("Lin 😀", tmp_path)
        assert client.prompts == [] and reply.name.endswith(".reply.json")

    for _ in range(2):
        read = stopline("feedback", show, reply)
        assert read.status == 0, read.err
    ((words, warmer),) = notes_on(show, "sh010").items()
    assert (words, warmer.frame, warmer.by) == (f"Make it warmer. {HOSTILE}", 48, "Lin 😀")
    (drawn,) = notes_on(show, "sh020").values()
    assert (drawn.frame, drawn.last_frame, drawn.strokes[0].tool) == (1006, 1008, "box")
    assert np.allclose(drawn.strokes[0].points, ((0.25, 0.1), (0.75, 0.4)), atol=0.01)
    (answer,) = [reply for each in notes_on(show, "sh040").values() for reply in each.replies]
    assert "40 px" in answer.text
    decisions = [each["decision"] for each in stopline("status", show, "--json").json["shots"]]
    assert decisions[:3] == ["retake", None, "approved"]


def test_from_a_folder_the_shots_play_on_and_an_uneven_film_steps_exactly(browser, stopline, show):
    folder = exported(stopline, show, "--shot", "sh030", "--shot", "sh020", output="out")
    with Client(browser, folder / "index.html", {"viewport": {"width": 480, "height": 600}}) as client:
        assert client.numbers() == (1001, 1001)
        client.page.keyboard.press("Space")
        expect(client.page.locator("#shot-name")).to_have_text("sh030")
        expect(client.page.locator("#play")).to_have_attribute("aria-label", "Play")
        for number in reversed(range(len(UNEVEN))):
            assert client.numbers() == (number, number)
            client.page.keyboard.press("ArrowLeft")


def test_comments_are_edited_and_deleted_and_survive_a_reload(browser, stopline, show):
    with Client(browser, exported(stopline, show, "--shot", "sh010")) as client:
        page = client.page
        for words in ("Not this one.", "Too dark."):
            client.write(words)
            page.keyboard.press("Control+Enter")
            page.keyboard.press("Shift+ArrowRight")
        client.press("Delete")
        client.press("Edit")
        client.write("Much too dark.")
        client.reload()
        assert client.prompts == ["confirm", "beforeunload"]
        expect(page.get_by_label("Your comment")).to_have_value("Much too dark.")
        client.press("Save your reply")
        page.get_by_label("Your name").fill("Lin")
        client.press("Copy as text")
        expect(page.locator("#saved")).to_contain_text("Thank you")
        copied = read_reply(page.get_by_label("Your reply as text").input_value())
        assert [(each.text, each.frame) for each in copied.shots[0].notes] == [("Much too dark.", 10)]
        client.reload()
        assert len(client.prompts) == 2
        assert copied.browser and read_reply(client.save("Lin", show.parent)).browser == copied.browser


def test_with_scripts_off_it_shows_the_shots_and_says_how_to_open_it(browser, stopline, show):
    page = exported(stopline, show, "--shot", "sh030", "--shot", "sh040")
    with Client(browser, page, PHONE, java_script_enabled=False) as client:
        assert [client.page.locator(f"{each}:visible").count() for each in ("video", "img")] == [1, 1]
        assert "open it in a web browser" in client.page.locator("body").inner_text()
        assert client.page.locator("button:visible").count() == 0


def test_the_command_chooses_shots_and_refuses_what_it_cannot_do(stopline, show, tmp_path):
    ran = stopline("export", show, "--format", "client", "--output", "page.html", "--approved", "--json")
    assert (ran.json["form"], ran.json["notes_shown"]) == ("file", 3) and "sh010" in ran.json["notices"][0]
    assert [each["name"] for each in page_data((tmp_path / "page.html").read_text())["shots"]] == ["sh040"]
    assert stopline("export", show, "--output", "page.zip", "--shot", "sh040", "--json").json["form"] == "zip"
    assert "page itself, which holds none" in stopline("feedback", show, "page.html").err
    for flags, said in (
        (("--format", "client", "--lead"), "no scores"),
        (("--format", "client", "--shot", "sh010", "--approved"), "None of these shots is approved"),
        (("--format", "client", "--shot", "sh010", "--sequence", "sq1"), "not more than one"),
        (("--title", "For Acme"), "Give --format client"),
    ):
        refused = stopline("export", show, "--output", "no.html", *flags)
        assert refused.status == 2 and said in refused.err and not (tmp_path / "no.html").exists()
