"""The reference library, on a real folder."""

import pytest
from PIL import Image

from core.errors import BadInput, StorageError
from core.judges.film.library import Library, read_reference
from core.task import Task
from tests.support.film import clean_film
from tests.support.media import finished


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data" / "references")


@pytest.fixture
def film(tmp_path):
    return clean_film(tmp_path / "one.mp4", count=6)


def test_a_reference_outlives_its_film_and_the_program(library, film):
    expected = read_reference(film, Task())
    library.add(film, "Product spot", Task())
    film.unlink()
    assert Library(library.folder).references(" product-SPOT ") == (expected,)
    assert library.references("trailer") == ()


def test_the_newest_comes_first_and_adding_again_replaces(library, film, tmp_path):
    library.add(film, "Spot", Task())
    other = library.add(clean_film(tmp_path / "two.mp4", seed=1, count=6), "spot", Task())
    assert [each.name for each in library.entries("spot")] == ["two.mp4", "one.mp4"]
    library.add(film, "SPOT", Task(), name="Graded", dials=["colour"])
    assert [(each.name, len(each.dials)) for each in library.references("spot")] == [
        ("Graded", 1),
        ("two.mp4", 4),
    ]
    library.remove(other)
    assert [each.name for each in library.entries()] == ["Graded"] and library.kinds() == ("Spot",)


def test_a_kind_is_text_and_not_a_path(library, film):
    library.add(film, "../予告編 * 15/30", Task())
    assert library.kinds() == ("../予告編 * 15/30",)
    assert [each.parent for each in library.folder.parent.rglob("*.zip")] == [library.folder]


def test_bad_input_is_refused_and_adds_nothing(library, film, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "still.png")
    with pytest.raises(BadInput, match="is a still"):
        library.add(finished(tmp_path / "still.png"), "spot", Task())
    with pytest.raises(BadInput, match="needs a kind"):
        library.add(film, " - ", Task())
    with pytest.raises(BadInput, match="dials from"):
        library.add(film, "spot", Task(), dials=["sound"])
    assert library.entries() == ()


def test_a_folder_that_cannot_be_written_says_so(film):
    with pytest.raises(StorageError, match="cannot be written"):
        Library(film / "references").add(film, "spot", Task())


def test_a_damaged_entry_is_named_and_spoils_no_other_kind(library, film):
    library.add(film, "spot", Task())
    (file,) = library.folder.iterdir()
    library.add(film, "trailer", Task())
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(BadInput, match=file.name):
        library.references("spot")
    assert len(library.references("trailer")) == 1
