"""Prints the large local models for `stopline models`."""

from typing import Any

from app.output import out, plain, print_json, say, table
from app.printing.studies import print_checks
from core.errors import ModelFailure
from core.models import Hardware, gigabytes, memory_size, offered_as, recommend, survey
from core.project import KeptStudy
from core.settings import Settings, load_settings
from core.usecases.setup import LargeModel, list_large_models
from core.usecases.setup import large_model_wording as wording
from core.usecases.studies import study_json


def report(named: str | None, kept: KeptStudy | None, as_json: bool) -> None:
    """Print the models and the runtime. The model `named` is listed even if it has no role."""
    settings = load_settings()
    models = list_large_models(settings, [named] if named else [])
    machine, fault = None, None
    try:
        machine = survey(settings.large)
    except ModelFailure as failure:
        fault = str(failure)
    recommended = recommend(machine, settings.large.context_tokens) if machine else None
    if as_json:
        print_json(
            {
                "models": [_model_json(each) for each in models],
                "recommended": recommended and recommended.id,
                "runtime": _runtime_json(settings, machine) | {"fault": fault},
                "study": kept and study_json(kept),
            }
        )
        return
    if kept and kept.study:
        print_checks(kept.study.findings)
        out.print()
    _print_models(models)
    advice = f"{machine.sentence} {wording.advice(recommended)}" if machine else ""
    _print_runtime(settings, fault or advice)


def _print_models(models: list[LargeModel]) -> None:
    rows = []
    for each in models:
        offered = offered_as(each.id)
        sizes = (gigabytes(each.size), memory_size(each.memory)) if each.size and each.memory else ("", "")
        about = (offered.short_name if offered else "", each.title, *sizes, each.licence)
        rows.append((*about, plain(wording.presence(each), "green" if each.roles else "")))
    out.print(table(("name", "model", "size", "memory", "licence", ""), rows))
    for each in models:
        if each.roles or any(proof.sentence for proof in each.proofs.values()):
            roles = f": {', '.join(each.roles)}" if each.roles else ""
            out.print(plain(f"\n{each.title}{roles}", "bold"))
            for role, proof in each.proofs.items():
                said = wording.proof_line(role, proof)
                out.print(plain(said, "green" if proof.trusted else "yellow"))
    if not any(each.roles for each in models):
        out.print(
            plain("\nNo large local model is in use. 'stopline models choose NAME --fetch' sets one up.")
        )


def _print_runtime(settings: Settings, advice: str) -> None:
    large = settings.large
    out.print(plain(f"\n{advice}"))
    runtime = f"The runtime is {large.server or 'built in'}, with {large.context_tokens:,} tokens of context."
    say(f"{runtime}\nDownloads are kept in {settings.large_store.folder}", "dim")


def _model_json(model: LargeModel) -> dict[str, Any]:
    offered = offered_as(model.id)
    return {
        "id": model.id,
        "name": offered and offered.short_name,
        "title": model.title,
        "size": model.size,
        "memory": model.memory,
        "licence": model.licence or None,
        "fetched": model.files is not None,
        "downloaded": model.files.size if model.files else model.arrived,
        "revision": (model.files and model.files.revision) or None,
        "roles": list(model.roles),
        "proofs": {
            role: {"standing": proof.standing, "sentence": proof.sentence, "seconds": proof.seconds}
            for role, proof in model.proofs.items()
        },
    }


def _runtime_json(settings: Settings, machine: Hardware | None) -> dict[str, Any]:
    large = settings.large
    return {
        "server": large.server and str(large.server),
        "context": large.context_tokens,
        "folder": str(settings.large_store.folder),
        "memory": machine and machine.memory,
        "gpus": [{"name": gpu.name, "memory": gpu.memory} for gpu in (machine.gpus if machine else ())],
    }
