"""The jury's speed, and how well the offline scores order graded damage.

    ./run benchmark jury round
    ./run benchmark jury damage [PICTURE...] [--votes]

`round` times two attempts by three votes against one call, on a loopback server that takes 2 s a call.
`damage` damages each picture in five steps, four ways, and scores each step and an unrelated picture. Without
pictures it uses the sample's. `--votes` also asks the small vision model, which takes about 5 s a picture.
"""

import argparse
import sys
import time
from collections import defaultdict
from statistics import fmean, median

from PIL import Image
from pydantic import TypeAdapter
from scipy.stats import spearmanr

from core.calibration.synthetic import films
from core.calibration.synthetic.damage import DAMAGES
from core.judges.jury.juror import Juror
from core.judges.jury.round import Jury, hold_round
from core.judges.jury.rules import CRITERIA, marks_for
from core.judges.jury.stand_in import StandIn
from core.media.pixels import Pixels
from core.models.calls import MemoryJournal
from core.models.embedded.catalogue import EmbeddedSettings
from core.models.embedded.messages import Choose, ClosedQuestion
from core.models.embedded.process import EmbeddedModels
from core.models.remote.connections import Connections
from core.models.remote.endpoint import Endpoint, RemoteModel
from core.task import Task
from resources import RESOURCES
from tests.support.jurors import ballot, judge_server

STEPS = (0.2, 0.4, 0.6, 0.8, 1.0)
ASKS = dict(zip(CRITERIA, ("things", "framing", "colours", "medium", "mood"), strict=True))


def sample_pictures():
    return [Image.open(RESOURCES / "sample" / "vases_v003.png").convert("RGB"), *films.frames_at(24, 160)]


def time_a_round():
    target, *attempts = (Pixels.from_image(each) for each in sample_pictures())
    with judge_server(delay=2.0) as server:
        server.reply = lambda *_: ballot(70)
        # As `--base-url` gives it, with nobody having raised its concurrency.
        model = RemoteModel(endpoint=Endpoint.at("openai", server.base_url), id=server.model.id)
        juror = Juror(Connections().client(model))
        jury, ratios = Jury((juror,), (), None), []
        juror.vote(target, attempts[0], 0, MemoryJournal(), Task())
        for _ in range(5):
            started = time.perf_counter()
            juror.vote(target, attempts[0], 0, MemoryJournal(), Task())
            one = time.perf_counter() - started
            hold_round(target, attempts, jury, MemoryJournal(), Task())
            ratios.append((time.perf_counter() - started - one) / one)
    print(f"a round takes {median(ratios):.2f} times one call, at worst {max(ratios):.2f}; target 1.2")
    return median(ratios) <= 1.2


def small_models_vote(models, target, attempt):
    """It takes one picture, so the two are put side by side. A criterion is its chance of saying yes."""
    pair = Image.new("RGB", (1040, 512), "white")
    pair.paste(target.resize((512, 512)), (0, 0))
    pair.paste(attempt.resize((512, 512)), (528, 0))
    texts = (
        f"Do the left and the right picture have the same {each}? Answer yes or no." for each in ASKS.values()
    )
    job = Choose(questions=tuple(ClosedQuestion(text=text, options=("yes", "no")) for text in texts))
    reply = models.call(
        job, Pixels.from_image(pair), role="jury", prompt_version="", journal=MemoryJournal(), task=Task()
    )
    chances = TypeAdapter(list[tuple[float, float]]).validate_json(reply)
    return {name: 100 * yes / (yes + no) for name, (yes, no) in zip(CRITERIA, chances, strict=True)}


def order_damage(paths, votes):
    pictures = [Image.open(path).convert("RGB") for path in paths] or sample_pictures()[:2]
    models, journal = EmbeddedModels(EmbeddedSettings()), MemoryJournal()
    stand_in = StandIn(models)

    def measured(*pair):
        return stand_in.vote(
            *(stand_in.look(Pixels.from_image(each), journal, Task()) for each in pair)
        ).criteria

    scorers = {"stand-in": measured} | (
        {"small model's votes": lambda *pair: small_models_vote(models, *pair)} if votes else {}
    )
    met = {}
    for name, scorer in scorers.items():
        rhos, last = defaultdict(list), 0
        for place, target in enumerate(pictures):
            unrelated = marks_for(scorer(target, pictures[place - 1]), 0).total
            for kind, damage in DAMAGES.items():
                totals = [marks_for(scorer(target, damage(target, step)), 0).total for step in STEPS]
                rhos[kind].append(-spearmanr(STEPS, totals).statistic if len(set(totals)) > 1 else 0)
                last += unrelated < min(totals)
        series = len(pictures) * len(DAMAGES)
        print(f"{name}: the unrelated picture is last in {last} of {series} series")
        for kind, found in rhos.items():
            print(f"  {kind:<14} Spearman mean {fmean(found):.2f}, least {min(found):.2f}", flush=True)
        met[name] = last == series and all(fmean(found) >= 0.9 for found in rhos.values())
    models.close()
    return met["stand-in"]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["round", "damage"])
    parser.add_argument("pictures", nargs="*")
    parser.add_argument("--votes", action="store_true")
    arguments = parser.parse_args()
    return (
        0
        if (
            time_a_round() if arguments.what == "round" else order_damage(arguments.pictures, arguments.votes)
        )
        else 1
    )


if __name__ == "__main__":
    sys.exit(main())
