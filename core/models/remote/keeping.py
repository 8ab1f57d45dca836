"""Saving and removing an endpoint together with its key."""

from core.models.remote.endpoint import Endpoint
from core.models.remote.keys import forget_key, save_key
from core.models.remote.roles import RemoteSettings


def keep_endpoint(
    settings: RemoteSettings, endpoint: Endpoint, key: str, replacing: Endpoint | None = None
) -> RemoteSettings:
    """Save an endpoint. An empty `key` leaves the saved one, and a key never moves to a new address."""
    changed = settings.with_endpoint(endpoint, replacing)
    if key.strip():
        save_key(endpoint, key)
    if replacing:
        _forget_if_unused(changed, replacing)
    return changed


def drop_endpoint(settings: RemoteSettings, endpoint: Endpoint) -> RemoteSettings:
    changed = settings.without_endpoint(endpoint)
    _forget_if_unused(changed, endpoint)
    return changed


def _forget_if_unused(settings: RemoteSettings, endpoint: Endpoint) -> None:
    if all(each.base_url != endpoint.base_url for each in settings.endpoints):
        forget_key(endpoint)
