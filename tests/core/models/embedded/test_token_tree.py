"""Branches of one sequence must give what each would give alone. A tiny random model shows it."""

import subprocess
import sys

# In a process of its own: other tests check that torch is never imported.
SCRIPT = """
import torch
from transformers import LlamaConfig, LlamaForCausalLM
from core.models.embedded.token_tree import TokenTree

torch.manual_seed(0)
config = LlamaConfig(
    vocab_size=20, hidden_size=16, intermediate_size=32, num_hidden_layers=2, num_attention_heads=2,
    initializer_range=0.5,
)
model = LlamaForCausalLM(config).eval().requires_grad_(False)
trunk = [1, 2, 3]
tree = TokenTree(model, {"input_ids": torch.tensor([trunk])})

def check(paths, logits):
    alone = torch.stack([model(torch.tensor([trunk + path])).logits[0, -1] for path in paths])
    torch.testing.assert_close(logits, alone, atol=1e-4, rtol=1e-4)

for _ in range(5):
    paths = [torch.randint(4, 7, (length,)).tolist() for length in (1, 2, 2, 3, 5, 5)]
    tips, logits = tree.branch(paths)
    check(paths, logits)
    check([[*path, 9] for path in paths], tree.grow([(tip, 9) for tip in tips])[1])
    tree.prune()
"""


def test_branches_do_not_see_each_other(pytestconfig):
    ran = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=pytestconfig.rootpath, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
