"""The ways in which a call can fail, and what a person should do about each."""

from enum import StrEnum
from typing import Any

from core.errors import ModelFailure


class FaultKind(StrEnum):
    BAD_KEY = "bad key"
    UNKNOWN_MODEL = "unknown model"
    NO_VISION = "no vision"
    RATE_LIMIT = "rate limit"
    QUOTA_SPENT = "quota spent"
    REFUSAL = "refusal"
    CUT_OFF = "cut-off reply"
    MALFORMED = "malformed reply"
    CONTEXT_TOO_SMALL = "context too small"
    CROWDED = "server crowded"
    SERVER_DOWN = "server down"
    SERVER_ERROR = "server error"
    LOADING = "model still loading"
    NO_ROUTE = "no route to the model"
    TIMED_OUT = "timed out"
    PICTURE_DROPPED = "picture dropped"
    PROMPT_TRUNCATED = "prompt truncated"
    WRONG_ADDRESS = "wrong address"
    REJECTED = "request rejected"
    MODEL_STOPPED = "model stopped"


# The model did answer, and may answer well if it is sampled afresh.
BAD_REPLIES = frozenset({FaultKind.REFUSAL, FaultKind.CUT_OFF, FaultKind.MALFORMED})
# These may go away by themselves, so the call is tried again.
_PASSING = BAD_REPLIES | {
    FaultKind.RATE_LIMIT,
    FaultKind.CROWDED,
    FaultKind.SERVER_DOWN,
    FaultKind.SERVER_ERROR,
    FaultKind.TIMED_OUT,
    FaultKind.MODEL_STOPPED,
}

_MORE_CONTEXT = (
    "Give the server a larger context (16384 tokens a request, or 32768 to judge a film), "
    "or use another model."
)
NEXT_STEPS = {
    FaultKind.BAD_KEY: "Save a valid key on the Models page, or set {variable}.",
    FaultKind.UNKNOWN_MODEL: "Check the id: the Models page lists the server's models.",
    FaultKind.NO_VISION: "Choose a model that takes pictures; llama-server also needs --mmproj.",
    FaultKind.RATE_LIMIT: "Wait, or lower the endpoint's concurrency, and run the review again.",
    FaultKind.QUOTA_SPENT: "Add credit or raise the limit with the provider, or use another model.",
    FaultKind.REFUSAL: "The model declined to answer. Use another model.",
    FaultKind.CUT_OFF: "The reply stopped before its end. " + _MORE_CONTEXT,
    FaultKind.MALFORMED: "Use a larger model, or a server that enforces JSON schemas.",
    FaultKind.CONTEXT_TOO_SMALL: _MORE_CONTEXT,
    FaultKind.CROWDED: "Lower the endpoint's concurrency, or give the server a larger context.",
    FaultKind.SERVER_DOWN: "Check that the server is running and that its address is right.",
    FaultKind.SERVER_ERROR: "Run the review again later; the server's log may say more.",
    FaultKind.LOADING: "Try again once the server has loaded its model; its log shows how far it is.",
    FaultKind.NO_ROUTE: (
        "The address is right, but the router has no provider that serves this model with a JSON schema "
        "under your account's privacy settings. Check those settings, or choose another model."
    ),
    FaultKind.TIMED_OUT: "Use a smaller model, or lower the endpoint's concurrency.",
    FaultKind.PICTURE_DROPPED: "Check that the model takes pictures and that no proxy removes them.",
    FaultKind.PROMPT_TRUNCATED: _MORE_CONTEXT,
    FaultKind.WRONG_ADDRESS: "Check the endpoint's address and provider.",
    FaultKind.REJECTED: "Check the model and the account with the provider, or use another model.",
}


class CallFault(Exception):
    """The failure of one try. Its detail is the server's own text and may hold the key: never show it raw."""

    def __init__(self, kind: FaultKind, detail: str = "") -> None:
        super().__init__(kind.value)
        self.kind = kind
        self.detail = detail
        self.can_pass = kind in _PASSING
        self.wait: float | None = None  # The seconds that the server asks us to wait.
        self.limits: dict[str, dict[str, Any]] = {}  # Bounds that would prevent this fault in a retry.


class UnfitReply(ValueError):
    """The error that a judge's check raises when it knows the limits that would make a retry fit."""

    def __init__(self, why: str, limits: dict[str, dict[str, Any]]) -> None:
        super().__init__(why)
        self.limits = limits


class RemoteFailure(ModelFailure):
    def __init__(self, kind: FaultKind, who: str, detail: str, next_step: str) -> None:
        said = f" ({detail})" if detail else ""
        super().__init__(f"{who}: {kind}{said}. {next_step}")
        self.kind = kind
