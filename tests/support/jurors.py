"""Loopback jurors, rubric judges and image generators."""

import base64
import io
import re
from collections import deque
from urllib.parse import urlsplit

from PIL import Image, ImageStat, PngImagePlugin

from core.judges.jury.rules import CRITERIA
from core.models.embedded.messages import Embedding
from core.models.remote.endpoint import RemoteModel
from core.settings import load_settings, save_settings
from tests.support.judges import COLOURS
from tests.support.model_replies import _unfenced, reply_to
from tests.support.model_servers import ModelServer, Raw


def ballot(points, severity=0, defects=(), words="It is close."):
    criteria = dict(zip(CRITERIA, [points] * 5 if isinstance(points, int | float) else points, strict=True))
    evidence = {"image_1_target": "A vase.", "image_2_attempt": words, "visible_defects": list(defects)}
    return {"evidence": evidence, "scores": criteria | {"severity": severity}}


def likeness(target, attempt):
    """By mean colour: 100 for the same, and 15 for another of the three."""
    means = (ImageStat.Stat(each.convert("RGB")).mean for each in (target, attempt))
    return max(0, round(100 - sum(abs(a - b) for a, b in zip(*means, strict=True)) / 4))


def sound_reply(text, pictures, schema):
    wanted = schema["properties"]
    if "pick" in wanted:
        target, first, second = pictures
        return {"evidence": "Its colour.", "pick": "AB"[likeness(target, second) > likeness(target, first)]}
    if "severity" in wanted.get("scores", {}).get("properties", {}):
        return ballot(likeness(*pictures))
    if "<axes>" in text:
        written = re.search(r"\d\.\d+", _unfenced(text, "entry")) if not pictures else None
        return sub_scores(schema, float(written[0]) if written else 0.5)
    return reply_to(text, pictures, schema)


def sub_scores(schema, score):
    keys = list(schema["properties"]["scores"]["properties"])
    scores = {key: score(key) if callable(score) else score for key in keys}
    return {"evidence": {"dominant_axis": keys[0], "reaction": "It lands."}, "scores": scores}


def judge_server(provider="openai", **options):
    """As a rubric judge, it gives every axis the number that the line holds."""
    server = ModelServer(provider, **options)
    server.reply = sound_reply
    return server


class ImageServer(ModelServer):
    """Paints the first colour that the prompt names. Like real ones, it writes the prompt into the PNG."""

    def __init__(self, provider="openai", script=()):
        super().__init__(provider)
        self.asked, self.steps = [], deque(script)
        self.colour_for = lambda prompt: next(iter(re.findall("red|green|blue", prompt)), "red")

    @property
    def model(self):
        return RemoteModel(endpoint=self.endpoint, id="painter")

    @property
    def prompts(self):
        return [body.get("prompt") or body["contents"][0]["parts"][0]["text"] for _, body in self.asked]

    def respond(self, target, headers, body):
        if body is None:
            return super().respond(target, headers, body)
        self.asked.append((urlsplit(target).path, body))
        if self.steps and (step := self.steps.popleft()):
            return step
        picture = encoded(self.colour_for(self.prompts[-1]), self.prompts[-1], len(self.asked))
        if self.provider == "openai":
            assert self.asked[-1][0] == "/v1/images/generations"
            return Raw(
                200, {"data": [{"b64_json": picture}], "usage": {"input_tokens": 9, "output_tokens": 400}}
            )
        parts = [
            {"inlineData": {"data": picture}},
            {"inlineData": {"data": encoded("blue", "")}, "thought": True},
        ]
        return Raw(
            200, {"candidates": [{"content": {"parts": [{"text": "Here."}, *parts]}, "finishReason": "STOP"}]}
        )


BLOCKED = Raw(400, {"error": {"code": "moderation_blocked", "message": "Rejected by the safety system."}})


def encoded(colour, prompt, mark=0):
    image, notes, written = (
        Image.new("RGB", (160, 90), COLOURS[colour]),
        PngImagePlugin.PngInfo(),
        io.BytesIO(),
    )
    image.putpixel((0, 0), (mark, 0, 0))
    notes.add_text("parameters", prompt)
    image.save(written, "PNG", pnginfo=notes)
    return base64.b64encode(written.getvalue()).decode()


def assign(**servers):
    """Save each server in the settings, in the role of that name."""
    settings = load_settings()
    remote = settings.remote
    for role, server in servers.items():
        if server.endpoint not in remote.endpoints:
            remote = remote.with_endpoint(server.endpoint)
        remote = remote.with_role(role.replace("_", " "), server.model)
    save_settings(settings.model_copy(update={"remote": remote}))


class ColourMatcher:
    """Stands for the embedded models: a picture's vector is its mean colour."""

    def name_for(self, job):
        return "colour matcher"

    def call(self, job, pixels, **_):
        mean = tuple(ImageStat.Stat(pixels.image()).mean)
        return Embedding(whole=mean, regions=(mean,)).model_dump_json()
