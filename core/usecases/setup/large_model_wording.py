"""The words that the window and the command line use for a large local model."""

from core.calibration.wording import ROLE_NAMES
from core.models.large.catalogue import Offered, gigabytes
from core.models.large.names import is_file
from core.models.standing import JudgedRole
from core.usecases.setup.large_models import LargeModel, Proof

_NOT_PROVED = "Not proved yet, so its verdicts are provisional."

_SAMPLES: dict[JudgedRole, str] = {
    "observer": "to audit a test picture",
    "film": "for a call on a test film",
    "jury": "for a vote",
    "rubric": "to score a line",
}


def presence(model: LargeModel) -> str:
    if model.files:
        return "in use" if model.roles else "on this machine"
    if is_file(model.id):
        return "missing"
    return f"{gigabytes(model.arrived)} downloaded so far" if model.arrived else "not downloaded"


def proof_sentence(role: JudgedRole, proof: Proof) -> str:
    """Say how a model did in its study, and how long it took."""
    if proof.seconds is None:
        return proof.sentence or _NOT_PROVED
    minutes = proof.seconds / 60
    took = f"{minutes:.1f} minutes" if minutes >= 2 else f"{max(1, round(proof.seconds))} s"
    return f"{proof.sentence} It takes about {took} {_SAMPLES[role]} on this machine."


def role_name(role: JudgedRole) -> str:
    """Name a role. The observer and the auditor are proved together, so they are named together."""
    return "observer and auditor" if role == "observer" else ROLE_NAMES[role]


def proof_line(role: JudgedRole, proof: Proof) -> str:
    return f"{role_name(role).capitalize()}. {proof_sentence(role, proof)}"


def advice(recommended: Offered | None) -> str:
    if recommended is None:
        return "That is too little for a large model, so the embedded models suit it best."
    return f"{recommended.title} suits it best."
