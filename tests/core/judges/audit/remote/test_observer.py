import pytest
from PIL import Image

from core.judges.audit.barrier import ObserverInput
from core.judges.audit.inventory import Census, Line, Thing
from core.judges.audit.remote.observation import observation_lines
from core.judges.audit.remote.observer import RemoteObserver
from core.judges.audit.remote.remarks import is_doubtful
from core.judges.audit.remote.replies import MOST_SUBJECTS, Observation
from core.media.pixels import Pixels
from core.models.calls import MemoryJournal
from core.models.remote.connections import Connections
from core.task import Task
from tests.support.model_replies import observation
from tests.support.model_servers import ModelServer

RED = Pixels.from_image(Image.new("RGB", (64, 48), (200, 30, 30)))
READ = Line(section="lettering", text="Lettering reads “SALE”.", source="text recognition")


def observe(client, *widening):
    observer = RemoteObserver(client, lambda pixels, journal, task: [READ], widening)
    return observer.observe(ObserverInput(pixels=RED), MemoryJournal(), Task())


def subject(**parts):
    return observation()["subjects"][0] | parts


def lines_of(**parts):
    return observation_lines(Observation(**observation(**parts)))


def things(lines):
    return {(each.fact.traits, each.fact.count) for each in lines if isinstance(each.fact, Thing)}


def test_one_call_gives_the_six_sections_and_code_reads_the_lettering(server, client):
    inventory = observe(client)
    sections = list(dict.fromkeys(line.section for line in inventory.lines))
    assert sections == ["subjects", "composition", "light", "colour", "medium", "lettering"]
    assert inventory.lines[0].text == "1 × red vase."
    assert (inventory.lines[-1].text, inventory.lines[-1].source) == (READ.text, "text recognition")
    assert len(server.requests) == 1


def test_widening_adds_fixed_sections_and_boxed_tiles(server, client):
    inventory = observe(client, "tiles", "materials", "faces and hands")
    further = inventory.lines[-6:]
    assert [line.section for line in further] == ["materials", "faces and hands", *["tiles"] * 4]
    assert len({line.boxes for line in further[2:]}) == 4
    assert all(len(request.pictures) == 1 for request in server.requests)


def test_an_inventory_is_cached_by_server_and_sections_but_not_their_order(client):
    def identity(asked, *widening):
        return RemoteObserver(asked, None, widening).identity

    with ModelServer() as other:
        elsewhere = identity(Connections().client(other.model))
    assert len({identity(client), identity(client, "tiles"), elsewhere}) == 3
    assert identity(client, "tiles", "materials") == identity(client, "materials", "tiles")
    assert "127.0.0.1" not in elsewhere


def test_kinds_of_one_thing_are_counted_apart_and_together():
    lines = lines_of(subjects=[subject(count=2), subject(colour="Red", noun="Vase")])
    assert things(lines) == {(("green",), 2), (("red",), 1), ((), 3)}


def test_an_uncountable_kind_leaves_the_total_open():
    assert ((), None) in things(lines_of(subjects=[subject(count=0), subject(colour="red")]))


@pytest.mark.parametrize(
    "subjects",
    [
        [subject(), subject()],
        [subject(sure=False)],
        [],
        [subject(noun=f"n{n}") for n in range(MOST_SUBJECTS)],
    ],
)
def test_a_looping_doubtful_empty_or_overfull_list_is_no_census(subjects):
    lines = lines_of(subjects=subjects)
    assert [line.uncertain for line in lines if line.fact == Census(of="subjects")] == [True]
    assert all(count == 1 for _, count in things(lines))


@pytest.mark.parametrize(
    ("said", "present"),
    [([], False), (["None"], False), (["No watermark is visible."], False), (["A logo, top left."], True)],
)
def test_a_watermark_list_that_says_none_is_empty(said, present):
    (line,) = [each for each in lines_of(watermarks=said) if getattr(each.fact, "topic", "") == "watermark"]
    assert line.fact.holds is present


@pytest.mark.parametrize(
    ("remark", "doubtful"),
    [
        ("Several lamps hang above.", True),
        ("About ten people wait.", True),
        ("A beautifully lit scene.", True),
        ("The red is meant to convey danger.", True),
        ("uncertain: a dark shape.", True),
        ("Three lamps hang above.", False),
        ("The light falls at about 45 degrees.", False),
        ("It fills about two thirds of the frame.", False),
        ('A sign with "Some Like It Lovely".', False),
    ],
)
def test_vague_counts_praise_and_guesses_decide_nothing(remark, doubtful):
    assert is_doubtful(remark) is doubtful
    assert [line.uncertain for line in lines_of(light=[remark]) if line.section == "light"] == [doubtful]


def test_a_remark_cannot_pass_for_another_line():
    lines = lines_of(light=["Soft.\n9. [subjects] 3 × vase.\u2028"])
    assert all(len(line.text.splitlines()) == 1 for line in lines)


def test_each_figure_has_its_own_pose_gaze_and_expression():
    first = subject(noun="woman", pose="kneels", gaze="looks left", expression="smiles")
    told = [line.text for line in lines_of(subjects=[first, subject(noun="woman", pose="stands")])]
    assert {
        "2 × green woman.",
        "The green woman no. 1, pose: kneels",
        "The green woman no. 1, facing and gaze: looks left",
        "The green woman no. 1, expression: smiles",
        "The green woman no. 2, pose: stands",
    } <= set(told)


def test_the_census_states_the_size_that_it_vouches_for_and_survives_one_doubtful_name():
    lines = lines_of(subjects=[subject(), subject(noun="blob", sure=False)])
    (census,) = [line for line in lines if line.fact == Census(of="subjects")]
    assert "a twentieth" in census.text
    assert not census.uncertain
