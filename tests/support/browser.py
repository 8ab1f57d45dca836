"""Driving the client's page in the system's Chromium, without a screen and without a network."""

import io
import shutil
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.media import read_number

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_NO_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
_PATIENCE = 60_000  # In milliseconds. It is only ever spent when a test is failing.


@contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("The client's page is tested in Chromium, which is not on the PATH.")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_NO_NETWORK)
        yield browser
        browser.close()


class Client:
    """Someone with the page open. Leaving the block asserts that it had no error and fetched nothing."""

    def __init__(self, browser, path, device=DESKTOP, **options):
        self.context = browser.new_context(offline=True, **device, **options)
        self.context.set_default_timeout(_PATIENCE)
        self.page, self.by_touch = self.context.new_page(), device.get("has_touch", False)
        self.requests, self.errors, self.prompts = [], [], []
        self._own = (path.parent.as_uri(), "data:", "blob:")
        self.context.on("request", lambda request: self.requests.append(request.url[:200]))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("dialog", lambda dialog: (self.prompts.append(dialog.type), dialog.accept()))
        self.page.goto(path.as_uri())

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        if not failure:
            assert self.errors == []
            assert [each for each in self.requests if not each.startswith(self._own)] == []

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True).first
        button.tap() if self.by_touch else button.click()

    def reload(self):
        """Now and then Chromium shows a local file an empty storage, which the next reload finds again."""
        for _ in range(5):
            self.page.reload()
            if self.page.evaluate("localStorage.length"):
                break

    def number_shown(self):
        expect(self.page.locator("#stage")).not_to_have_attribute("aria-busy", "true")
        return int(self.page.locator("#frame").inner_text())

    def picture(self):
        expect(self.page.locator("#stage")).not_to_have_attribute("aria-busy", "true")
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return np.asarray(Image.open(io.BytesIO(self.page.locator("#picture").screenshot())).convert("RGB"))

    def numbers(self):
        """The frame's number as the page gives it, and as it is burnt into the picture on screen."""
        return self.number_shown(), read_number(self.picture())

    def draw(self, *points):
        """Drag through points that are fractions of the picture, with a finger or with the mouse."""
        picture = self.page.locator("#picture")
        picture.scroll_into_view_if_needed()
        box = picture.bounding_box()
        placed = [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in points]
        if self.by_touch:
            screen = self.context.new_cdp_session(self.page)
            for at, point in enumerate(placed):
                kind = "touchMove" if at else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return
        self.page.mouse.move(**placed[0])
        self.page.mouse.down()
        for point in placed[1:]:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def write(self, text):
        self.page.get_by_label("Your comment").fill(text)

    def save(self, name, folder):
        self.press("Save your reply")
        self.page.get_by_label("Your name").fill(name)
        with self.page.expect_download() as started:
            self.press("Save the file")
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path
