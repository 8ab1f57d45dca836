"""Listing and testing models on the Models page, whether a server or Stopline itself runs them."""

from contextlib import closing

from core.models.remote import explore
from core.models.remote.endpoint import MANAGED, Endpoint, RemoteModel
from core.models.remote.providers.base import ListedModel
from core.settings import load_settings
from core.task import Task
from core.usecases.reviewing.model_pool import ModelPool
from core.usecases.setup.large_models import as_found, list_large_models


def list_models(endpoint: Endpoint, task: Task) -> list[ListedModel]:
    if endpoint != MANAGED:
        return explore.list_models(endpoint, task)
    return [ListedModel(each.id, sees=True) for each in list_large_models(load_settings()) if each.files]


def try_model(model: RemoteModel, task: Task) -> float:
    with closing(ModelPool()) as pool:
        return explore.try_model(as_found(model) or model, task, pool.connections)
