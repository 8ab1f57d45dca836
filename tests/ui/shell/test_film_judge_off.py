from core.project.shots.setups import shot_setup
from tests.support.film import FilmJudge, clean_film
from tests.support.judges import scripted_judges
from tests.support.media import finished
from tests.support.model_servers import ModelServer
from tests.support.waiting import eventually
from tests.support.window import Desk
from ui.features.shots.setup_form import SetupForm


def test_a_new_shot_starts_without_the_film_judge_until_a_large_model_is_set_up(qtbot, tmp_path):
    desk = Desk(qtbot, scripted_judges(), real_film_judge=True)
    session, preferences = desk.window.session, desk.window.commands.preferences

    def finished_judges():
        return session.view.progress.assessment.finished

    desk.drop(finished(clean_film(tmp_path / "spot_v001.mov")))
    assert desk.shows("The film judge is off: the small engine cannot judge taste.")
    assert eventually(finished_judges) == ("measurement",)
    desk.window.commands.setup.set_up(None)
    form = desk.dialog(SetupForm)
    assert "film" not in form.judges.ticked
    desk.click("Save", form)
    desk.wait_until_idle()
    assert shot_setup(session.workspace.project, session.view.shot.id).film_judge_held_back

    with ModelServer() as server:
        server.reply = FilmJudge()
        remote = preferences.settings.remote.with_endpoint(server.endpoint).with_role("film", server.model)
        preferences.use(preferences.settings.model_copy(update={"remote": remote}))
        assert desk.shows("A large model is now set up.") and not server.requests
        desk.click("Turn it on")
        assert eventually(finished_judges) == ("measurement", "film")
        assert desk.lacks("The film judge is off")
        desk.drop(finished(clean_film(tmp_path / "teaser_v001.mov", 1)))
        assert eventually(lambda: (session.view.shot.name, finished_judges())) == (
            "teaser",
            ("measurement", "film"),
        )
