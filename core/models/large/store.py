"""The large models that are on this machine. Nothing here uses the network."""

import hashlib
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field, ValidationError

from core.errors import BadInput, StorageError
from core.files import written_whole
from core.frozen import Frozen
from core.models.large import names, picking
from core.models.large.catalogue import gigabytes, offered_as
from core.models.remote.endpoint import MANAGED, RemoteModel

_RECEIPT = "receipt.json"
_MAGIC = b"GGUF"


class NotFetched(BadInput):
    def __init__(self, model_id: str) -> None:
        offered = offered_as(model_id)
        size = f" ({gigabytes(offered.size)})" if offered else ""
        super().__init__(
            f"{names.title(model_id)} is not on this machine. Download it{size} under File > Models, or with "
            f"'stopline models fetch {offered.short_name if offered else model_id}'."
        )


class HubFile(Frozen):
    path: str  # Its path in the repository.
    size: int
    sha256: str

    @property
    def name(self) -> str:
        """The file's name on this machine, where all of a model's files share one folder."""
        return Path(self.path).name


class Receipt(Frozen):
    """The list of a download's files. It is written last, so it also marks the download as complete."""

    repo: str
    quant: str
    revision: str
    licence: str
    weights: tuple[HubFile, ...] = Field(min_length=1)
    projector: HubFile

    @property
    def id(self) -> str:
        return f"{self.repo}:{self.quant}"

    @property
    def files(self) -> tuple[HubFile, ...]:
        return (*self.weights, self.projector)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@dataclass(frozen=True)
class ModelFiles:
    """A model that is ready to load."""

    id: str
    weights: Path  # The first part, if it is split.
    projector: Path
    size: int
    fingerprint: str  # Changes with the files, and not with their folder.
    revision: str = ""
    licence: str = ""

    @property
    def model(self) -> RemoteModel:
        """The model under its full id, with the fingerprint that caches and studies know it by."""
        return RemoteModel(endpoint=MANAGED.model_copy(update={"weights": self.fingerprint}), id=self.id)


@dataclass(frozen=True)
class Store:
    folder: Path

    def locate(self, model_id: str) -> ModelFiles:
        """Return a model's files or raise BadInput. With no quantisation named, take the best fetched."""
        if names.is_file(model_id):
            return _own_files(Path(model_id))
        found = [each for each in self.fetched() if _goes_by(each.id, model_id)]
        if not found:
            raise NotFetched(model_id)
        return min(found, key=lambda each: picking.rank_of_quant(names.repo_and_quant(each.id)[1]))

    def find(self, model_id: str) -> ModelFiles | None:
        with suppress(BadInput):
            return self.locate(model_id)
        return None

    def fetched(self) -> list[ModelFiles]:
        return list(filter(None, map(_fetched_in, self._model_folders())))

    def unfinished(self) -> dict[str, int]:
        """Return the bytes on disk of each download that was started and is not complete."""
        found = {}
        for folder in self._model_folders():
            with suppress(OSError):  # A download may be moving its files.
                if not _fetched_in(folder) and (size := sum(f.stat().st_size for f in folder.iterdir())):
                    found[_id_of(folder)] = size
        return found

    def folder_for(self, receipt: Receipt) -> Path:
        owner, _, name = receipt.repo.partition("/")
        return self.folder / f"gguf--{owner}--{name}--{receipt.quant}"

    def keep(self, receipt: Receipt) -> ModelFiles:
        with written_whole(self.folder_for(receipt) / _RECEIPT) as scratch:
            scratch.write_text(receipt.model_dump_json(indent=2), encoding="utf-8")
        return self.locate(receipt.id)

    def downloads_of(self, model_id: str) -> list[str]:
        """Return the ids of the downloads, complete or not, that go by this name."""
        return [each for each in map(_id_of, self._model_folders()) if _goes_by(each, model_id)]

    def remove(self, model_id: str) -> None:
        for folder in self._model_folders():
            if _goes_by(_id_of(folder), model_id):
                try:
                    shutil.rmtree(folder)
                except OSError as error:
                    raise StorageError(
                        f"{folder} cannot be removed ({error.strerror}). Close whatever is using it."
                    ) from error

    def _model_folders(self) -> list[Path]:
        return sorted(each for each in self.folder.glob("gguf--*--*--*") if each.is_dir())


def _id_of(folder: Path) -> str:
    _, owner, name, quant = folder.name.split("--", 3)
    return f"{owner}/{name}:{quant}"


def _goes_by(fetched_id: str, asked: str) -> bool:
    return asked.casefold() in (fetched_id.casefold(), names.repo_and_quant(fetched_id)[0].casefold())


def _fetched_in(folder: Path) -> ModelFiles | None:
    try:
        receipt = Receipt.model_validate_json((folder / _RECEIPT).read_bytes())
        if any((folder / file.name).stat().st_size != file.size for file in receipt.files):
            return None
    except (OSError, ValidationError):
        return None
    return ModelFiles(
        id=receipt.id,
        weights=folder / receipt.weights[0].name,
        projector=folder / receipt.projector.name,
        size=receipt.size,
        fingerprint=_fingerprint([file.sha256 for file in receipt.files]),
        revision=receipt.revision,
        licence=receipt.licence,
    )


def _own_files(named: Path) -> ModelFiles:
    if picking.is_projector(named.name):
        raise BadInput(f"{named.name} is a projector. Name the weights beside it, and it will be found.")
    try:
        _require_gguf(named)
        beside = [each.name for each in named.parent.iterdir() if not each.name.startswith(".")]
        parts = [named.with_name(each) for each in picking.parts_of(named.name, beside)]
        projector = named.with_name(picking.pick_projector(named.name, beside, f"The folder of {named.name}"))
        _require_gguf(projector)
        stats = [(each.name, each.stat()) for each in (*parts, projector)]
    except OSError as error:
        raise BadInput(
            f"{error.filename} cannot be read ({error.strerror}). Check the path, or choose another model."
        ) from error
    return ModelFiles(
        id=str(parts[0]),
        weights=parts[0],
        projector=projector,
        size=sum(stat.st_size for _, stat in stats),
        # Hashing gigabytes at every review would be too slow.
        fingerprint=_fingerprint([f"{name} {stat.st_size} {stat.st_mtime_ns}" for name, stat in stats]),
    )


def _require_gguf(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(len(_MAGIC)) != _MAGIC:
            raise BadInput(f"{path.name} is not a GGUF file. If it was downloaded, download it again.")


def _fingerprint(facts: list[str]) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
