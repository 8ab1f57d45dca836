"""Naming a large model, picking its files, and recommending one."""

import random

import pytest

from core.errors import BadInput
from core.models.large.catalogue import OFFERED, USUAL_CONTEXT
from core.models.large.hardware import Gpu, Hardware, recommend
from core.models.large.names import model_id
from core.models.large.picking import pick_projector, pick_weights
from core.models.large.store import Store
from core.models.remote.replies.bounds import MOST_REPLY_TOKENS

GIB = 1 << 30
SPLIT = [f"Q8_0/big-Q8_0-0000{part}-of-00003.gguf" for part in (1, 2, 3)]


@pytest.mark.parametrize(
    ("listing", "quant", "weights", "projector"),
    [
        (
            "Qwen3VL-8B-Instruct-F16.gguf Qwen3VL-8B-Instruct-Q4_K_M.gguf Qwen3VL-8B-Instruct-Q8_0.gguf "
            "mmproj-Qwen3VL-8B-Instruct-F16.gguf mmproj-Qwen3VL-8B-Instruct-Q8_0.gguf",
            "",
            ["Qwen3VL-8B-Instruct-Q4_K_M.gguf"],
            "mmproj-Qwen3VL-8B-Instruct-F16.gguf",
        ),
        (
            "m-UD-Q4_K_XL.gguf m-Q4_K_S.gguf m-IQ4_NL.gguf imatrix.gguf mmproj-BF16.gguf mmproj-F16.gguf",
            "UD-Q4_K_XL",
            ["m-UD-Q4_K_XL.gguf"],
            "mmproj-F16.gguf",
        ),
        ("gemma-3-4b-it-q4_0.gguf mmproj-model-f16-4B.gguf", "", ["gemma-3-4b-it-q4_0.gguf"], None),
        ("seer.i1-Q6_K.gguf seer.Q2_K.gguf seer.mmproj-Q8_0.gguf", "", ["seer.i1-Q6_K.gguf"], None),
        ("model.GGUF vision-projector.gguf", "", ["model.GGUF"], "vision-projector.gguf"),
        (f"{' '.join(SPLIT)} big-Q4_K_M.gguf mmproj.gguf", "Q8_0", SPLIT, "mmproj.gguf"),
        (
            "a-F16.gguf a-BF16.gguf mmproj-a-F32.gguf mmproj-b-F16.gguf",
            "F16",
            ["a-F16.gguf"],
            "mmproj-a-F32.gguf",
        ),
    ],
)
def test_files_are_picked_in_whatever_order_they_are_listed(listing, quant, weights, projector):
    for seed in range(5):
        names = random.Random(seed).sample(listing.split(), len(listing.split()))
        assert pick_weights("o/r", names, quant) == weights
        assert pick_projector(weights[0], names, "o/r") == (projector or listing.split()[-1])


@pytest.mark.parametrize(
    ("listing", "quant", "said"),
    [
        ("model.safetensors", "", "holds no .gguf weights"),
        ("a-Q4_K_M.gguf a-Q8_0.gguf", "Q4_K", "has no Q4_K weights. .* Q4_K_M, Q8_0"),
        ("a-Q2_K.gguf a-IQ1_S.gguf", "", "none of the usual"),
        ("a-2B-Q8_0.gguf a-7B-Q8_0.gguf", "", "several Q8_0 models"),
        (" ".join(SPLIT[::2]), "", "00002-of-00003.gguf is missing"),
        ("a-Q8_0.gguf", "", "no projector"),
        ("a-Q8_0.gguf mmproj-b-F16.gguf mmproj-c-F16.gguf", "", "several projectors"),
    ],
)
def test_a_listing_that_decides_nothing_says_why(listing, quant, said):
    with pytest.raises(BadInput, match=said):
        pick_projector(pick_weights("o/r", listing.split(), quant)[0], listing.split(), "o/r")


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        (" 8B ", OFFERED[1].id),
        ("gguf:studio/Seer-GGUF:q4_k_m", "studio/Seer-GGUF:Q4_K_M"),
        ("https://huggingface.co/studio/seer/", "studio/seer"),
    ],
)
def test_a_name_has_one_spelling(written, wanted):
    assert model_id(written) == wanted


@pytest.mark.parametrize("written", ["", "seer", "a/b/c", "a/..", "a/b:Q4/0", "a--b/c", "a\0.gguf", "a/b:"])
def test_what_names_no_model_is_refused(written):
    with pytest.raises(BadInput, match="names no large model"):
        model_id(written)


def test_a_file_of_ones_own_is_found_with_its_parts_and_projector(tmp_path):
    def locate(name):
        return Store(tmp_path / "none").locate(str(tmp_path / name))

    for name in ("a-00001-of-00002.gguf", "a-00002-of-00002.gguf", "mmproj-a.gguf", "._mmproj-b.gguf"):
        (tmp_path / name).write_bytes(b"GGUF")
    (tmp_path / "page.gguf").write_text("<html>")
    files = locate("a-00002-of-00002.gguf")
    assert (files.weights.name, files.projector.name, files.size) == (
        "a-00001-of-00002.gguf",
        "mmproj-a.gguf",
        12,
    )
    for name, said in (
        ("page.gguf", "not a GGUF"),
        ("gone.gguf", "cannot be read"),
        ("mmproj-a.gguf", "is a projector"),
    ):
        with pytest.raises(BadInput, match=said):
            locate(name)
    (tmp_path / "mmproj-a.gguf").write_bytes(b"GGUF, but another")
    assert locate("a-00001-of-00002.gguf").fingerprint != files.fingerprint


@pytest.mark.parametrize(
    ("memory", "gpu", "wanted"),
    [
        (8, 0, None),
        (12, 0, "4b"),
        (16, 0, "8b"),
        (32, 0, "30b"),
        (16, 8, "4b"),
        (64, 12, "8b"),
        (16, 24, "30b"),
        (32, 2, "30b"),
    ],
)
def test_the_largest_model_that_fits_is_recommended_and_a_gpu_comes_first(memory, gpu, wanted):
    machine = Hardware(memory * GIB, (Gpu("card", gpu * GIB, gpu * GIB),) if gpu else ())
    recommended = recommend(machine, USUAL_CONTEXT)
    assert (recommended and recommended.short_name) == wanted


def test_the_usual_context_holds_the_longest_reply_after_a_long_prompt():
    assert USUAL_CONTEXT - MOST_REPLY_TOKENS >= 6000
