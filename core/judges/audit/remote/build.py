"""Builds the observer and the auditor for a choice of models, importing only the ones that are chosen."""

from functools import partial

from core.judges.audit.barrier import Auditor, Observer
from core.models.embedded.process import EmbeddedModels
from core.models.remote.connections import Connections
from core.models.remote.roles import AuditModels


def build_observer(models: AuditModels, embedded: EmbeddedModels, connections: Connections) -> Observer:
    if models.observer is None:
        from core.judges.audit.embedded.observing.observer import EmbeddedObserver

        return EmbeddedObserver(embedded)
    from core.judges.audit.lettering import read_lettering
    from core.judges.audit.remote.observer import RemoteObserver

    return RemoteObserver(
        connections.client(models.observer), partial(read_lettering, embedded), models.widening
    )


def build_auditor(models: AuditModels, connections: Connections) -> Auditor:
    if models.auditor is None:
        from core.judges.audit.embedded.auditing.auditor import EmbeddedAuditor

        return EmbeddedAuditor()
    from core.judges.audit.remote.auditor import RemoteAuditor

    return RemoteAuditor(connections.client(models.auditor))
