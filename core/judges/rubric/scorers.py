"""Asking a model for sub-scores. It is told the axes, but never their weights or the meter."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, Protocol

from PIL import Image
from pydantic import Field, JsonValue, TypeAdapter, create_model

from core.judges.rubric.model import RubricAxis, RubricScores
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.models.embedded.messages import Choose, ClosedQuestion
from core.models.embedded.process import EmbeddedModels
from core.models.remote.question import Question, fenced, prompt
from core.models.remote.replies.schema import REFUSED_NAMES, Reply
from core.spec.words import tidy
from core.task import Task

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient

PROMPT, EMBEDDED_PROMPT = "rubric-1", "rubric-embedded-1"
_TEMPERATURE = 0.3
# Only a grammar enforces this range. A score outside it is clamped, and the reply is not malformed.
_SCORE_RANGE: dict[str, Any] = {"minimum": 0, "maximum": 1}
_CHANCES = TypeAdapter(list[tuple[float, float]])

RubricEntry = str | Pixels
_Axes = tuple[RubricAxis, ...]


class RubricJudge(Protocol):
    def read(
        self, axes: _Axes, demand: str, entry: RubricEntry, number: int, journal: Journal, task: Task
    ) -> RubricScores:
        """Score an entry on each axis. A new `number` asks a remote model again, even for the same entry."""


@dataclass(frozen=True)
class RemoteRubricJudge:
    client: "ModelClient"

    def read(
        self, axes: _Axes, demand: str, entry: RubricEntry, number: int, journal: Journal, task: Task
    ) -> RubricScores:
        keyed = dict(zip(_keys(axes), axes, strict=True))
        rows: JsonValue = [{"key": key, "name": axis.name, "asks": axis.asks} for key, axis in keyed.items()]
        parts = (
            fenced("axes", rows),
            fenced("demand", demand),
            fenced("entry", entry) if isinstance(entry, str) else "The entry is Image 1.",
        )
        question = Question(
            role="rubric",
            prompt_version=PROMPT,
            instructions=prompt(PROMPT),
            text="\n\n".join(parts),
            pictures=() if isinstance(entry, str) else (entry,),
            temperature=_TEMPERATURE,
            vote=number,
        )
        said = self.client.ask(question, _reply_type(tuple(keyed)), journal, task).model_dump(by_alias=True)
        return RubricScores(
            scores={axis.name: said["scores"][key] for key, axis in keyed.items()},
            dominant=keyed[said["evidence"]["dominant_axis"]].name,
            reaction=tidy(said["evidence"]["reaction"]),
        )


@dataclass(frozen=True)
class EmbeddedRubricJudge:
    """Scores each axis as the small model's chance of answering yes. It writes no reaction."""

    models: EmbeddedModels

    def read(
        self, axes: _Axes, demand: str, entry: RubricEntry, number: int, journal: Journal, task: Task
    ) -> RubricScores:
        shown = fenced("entry", entry) if isinstance(entry, str) else "The entry is this picture."
        texts = (
            prompt(EMBEDDED_PROMPT).format(
                demand=fenced("demand", demand),
                entry=shown,
                axis=fenced("quality", f"{axis.name}: {axis.asks}"),
            )
            for axis in axes
        )
        job = Choose(questions=tuple(ClosedQuestion(text=text, options=("yes", "no")) for text in texts))
        # The model cannot be asked without a picture.
        pixels = Pixels.from_image(Image.new("RGB", (64, 64), "grey")) if isinstance(entry, str) else entry
        reply = self.models.call(
            job, pixels, role="rubric", prompt_version=EMBEDDED_PROMPT, journal=journal, task=task
        )
        chances = zip(axes, _CHANCES.validate_json(reply), strict=True)
        scores = {axis.name: round((1 + yes - no) / 2, 4) for axis, (yes, no) in chances}
        return RubricScores(scores=scores, dominant=max(scores, key=scores.__getitem__), reaction="")


def _keys(axes: _Axes) -> list[str]:
    """Return a key for each axis that every provider accepts in a schema."""
    keys = [re.sub(r"[^a-z0-9]+", "_", axis.name.casefold()).strip("_") for axis in axes]
    usable = len(set(keys)) == len(keys) and all(key[:1].isalpha() for key in keys)
    if usable and not REFUSED_NAMES.intersection(keys):
        return keys
    return [f"axis_{number:02d}" for number in range(1, len(axes) + 1)]


@cache
def _reply_type(keys: tuple[str, ...]) -> type[Reply]:
    # The fields use aliases, since an axis may be named like one of pydantic's attributes, such as "copy".
    fields: dict[str, Any] = {
        f"axis_{place}": (float, Field(alias=key, allow_inf_nan=False, json_schema_extra=_SCORE_RANGE))
        for place, key in enumerate(sorted(keys))
    }
    one_of: Any = Literal
    evidence = create_model(
        "Evidence", __base__=Reply, dominant_axis=(one_of[keys], ...), reaction=(str, ...)
    )
    scores = create_model("Scores", __base__=Reply, **fields)
    return create_model("RubricReply", __base__=Reply, evidence=(evidence, ...), scores=(scores, ...))
