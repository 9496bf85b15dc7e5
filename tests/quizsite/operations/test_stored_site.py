"""Once a release is out, a failure here is mended by a migration, never by `make fixture`."""

from tests.support import stored_site
from tests.support.lived_in import SCORES, TYPED
from tests.support.site import Site, every


def test_an_earlier_releases_database_keeps_its_scores_and_its_open_attempt(tmp_path):
    stored_site.unpack(tmp_path / "data")
    with Site(tmp_path, on_servers=False).start("--no-worker", "--web-processes", "1") as site:
        teacher, dev = site.api("teacher"), site.api("dev")
        (course,) = every(teacher, "courses/")
        (quiz,) = every(teacher, f"courses/{course['id']}/quizzes/")

        def scores():
            rows = every(teacher, f"courses/{course['id']}/gradebook/")
            return {row["username"]: row["scores"].get(str(quiz["id"])) for row in rows}

        assert scores() == SCORES | {"dev": None}
        attempt = dev.post(f"quizzes/{quiz['id']}/attempts/").json()
        assert attempt["questions"][1]["value"] == "1/3"
        dev.put(f"attempts/{attempt['id']}/answers/2/", json={"value": TYPED})
        # One point is for the option that was saved before the upgrade.
        assert dev.post(f"attempts/{attempt['id']}/submit/").json()["score"] == 2
        assert scores() == SCORES | {"dev": 2}
    # Every table and column of today's models is there.
    site.run("dumpdata", "--all", "--output", tmp_path / "all.json")
