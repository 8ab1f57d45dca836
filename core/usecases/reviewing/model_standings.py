"""Looks up how far each of the user's models can be trusted, from the calibration studies of it."""

from dataclasses import dataclass

from core.judges.panel import LOCAL
from core.models.embedded.download import model_name
from core.models.remote.endpoint import RemoteModel
from core.models.remote.roles import Role
from core.models.standing import (
    Examinee,
    JudgedRole,
    ModelStanding,
    Standing,
    model_standing,
    newest_study,
    verdict_standing,
)
from core.settings import Settings

# The judged role that each of the user's roles is studied in.
STUDIED_AS: dict[Role, JudgedRole] = {
    "observer": "observer",
    "film": "film",
    "jury": "jury",
    "second juror": "jury",
    "fallback jury": "jury",
    "rubric": "rubric",
}


@dataclass(frozen=True)
class RoleStanding:
    role: Role
    who: Examinee
    standing: ModelStanding
    sentence: str  # of its newest study, if it has one


def standings(settings: Settings) -> list[RoleStanding]:
    """Return the standing of each model that the settings name."""
    found = []
    for role, judged in STUDIED_AS.items():
        model = settings.remote.model_for(role)
        if model or role == judged:
            who = examinee(judged, model, settings, settings.remote.model_for("auditor"))
            study = newest_study(settings.studied, who)
            standing = model_standing(settings.studied, who)
            found.append(
                RoleStanding(
                    role, who, standing, study.sentence if study and standing != "not proved" else ""
                )
            )
    return found


def standing_for(
    role: JudgedRole, model: RemoteModel | None, settings: Settings, auditor: RemoteModel | None = None
) -> Standing:
    """Return the standing under which this model's verdicts are recorded."""
    return verdict_standing(settings.studied, examinee(role, model, settings, auditor))


def examinee(
    role: JudgedRole, model: RemoteModel | None, settings: Settings, auditor: RemoteModel | None = None
) -> Examinee:
    """Describe a model with all that could change its replies. None stands for the embedded models.

    The auditor only matters when the role is the observer.
    """
    model, auditor = _as_found(model, settings), _as_found(auditor if role == "observer" else None, settings)
    large = [each.endpoint.fingerprint for each in (model, auditor) if each and each.managed]
    setup = _remote_setup(role, model, settings) if model else _embedded_setup(role, settings)
    return Examinee(
        role=role,
        model=model.label if model else LOCAL,
        setup=" ".join(setup),
        embedded=not model,
        weights=" ".join(dict.fromkeys(large)),
    )


def _as_found(model: RemoteModel | None, settings: Settings) -> RemoteModel | None:
    """Identify a large local model by its files, if they are on this machine."""
    files = settings.large_store.find(model.id) if model and model.managed else None
    return files.model if files else model


def _remote_setup(role: JudgedRole, model: RemoteModel, settings: Settings) -> tuple[str, ...]:
    from core.judges.audit.remote import observer
    from core.judges.film.remote import briefing
    from core.judges.jury import juror
    from core.judges.rubric import scorers
    from core.models.remote.replies import arrival

    prompts = {
        "observer": (observer.PROTOCOL, *settings.remote.widening),
        "film": (briefing.SCORES_PROMPT, briefing.DIALS_PROMPT),
        "jury": (juror.PROMPT,),
        "rubric": (scorers.PROMPT,),
    }
    endpoint = model.endpoint
    context = (str(endpoint.context_tokens),) if endpoint.takes_context_size else ()
    return endpoint.fingerprint, *context, arrival.PROMPT_VERSION, *prompts[role]


def _embedded_setup(role: JudgedRole, settings: Settings) -> tuple[str, ...]:
    from core.judges.audit.embedded.observing import interview, line_ups
    from core.judges.film.embedded import probes
    from core.judges.jury import stand_in
    from core.judges.rubric import scorers

    embedded = settings.embedded
    protocol, sources = {
        "observer": (
            f"{interview.PROTOCOL} {line_ups.LINE_UPS}",
            (embedded.describer, embedded.locator, embedded.detector, embedded.classifier),
        ),
        "film": (probes.PROTOCOL, (embedded.describer,)),
        "jury": (stand_in.PROTOCOL, (embedded.matcher,)),
        "rubric": (scorers.EMBEDDED_PROMPT, (embedded.describer,)),
    }[role]
    return protocol, *map(model_name, sources)
