"""What a retry tells the model about its last reply."""

from core.models.remote.question import fenced, prompt
from core.models.remote.replies.failures import CallFault, FaultKind

_PROMPT = "correction-1"
_MOST_DETAIL = 400
# A refusal's detail is the provider's own text, which has no place in a prompt.
_PROBLEMS = {
    FaultKind.CUT_OFF: "the reply was too long, and was cut off: be briefer, and say nothing twice",
    FaultKind.REFUSAL: "the reply declined to answer",
}


def correction(fault: CallFault) -> str:
    """Write the note for a retry. The problem is fenced, as it may quote the model or a person."""
    problem = _PROBLEMS.get(fault.kind) or fault.detail[:_MOST_DETAIL]
    return f"{fenced('problem', problem)}\n{prompt(_PROMPT)}"
