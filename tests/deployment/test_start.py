import os
import re
import signal
import socket
import stat

import httpx
import psutil
import pytest

from tests.deployment.main_job import OWNER, Browser
from tests.support import servers
from tests.support.site import Site


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site.start()


def refusal(site, *arguments):
    done = site.run("start", "--port", site.port, *arguments, check=False)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    assert done.stdout == ""
    return done.stderr


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_listens_on_loopback_only(running):
    sockets = [each for process in running.processes() for each in process.net_connections()]
    listening = {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", running.port)}


def test_errors_show_no_debugging_page(running):
    missing = httpx.get(f"{running.url}/no-such-page/")
    foreign = httpx.get(f"{running.url}/sign-in/", headers={"Host": "quiz.example.org"})
    assert (missing.status_code, foreign.status_code) == (404, 400)
    assert "DEBUG" not in missing.text + foreign.text


def test_the_data_is_private(running):
    data = running.folder / "data"
    for path in [data, data / "secret_key", *data.glob("*.sqlite3*")]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_the_owner_link_is_printed_until_it_is_used_and_the_secret_key_lasts(running, site):
    first_link = site.start().owner_link
    key = (site.folder / "data/secret_key").read_text()
    assert key != (running.folder / "data/secret_key").read_text()
    site.stop()
    link = site.start().owner_link
    with Browser(site.url) as owner, Browser(site.url) as latecomer:
        latecomer.get(link).raise_for_status()
        owner.become_owner(link)
        assert latecomer.submit(link, OWNER | {"username": "late"}).status_code == 404
        assert latecomer.get(first_link).status_code == 404
        site.stop()
        assert "/invitation/" not in site.start().log
        assert owner.get("/instructors/", follow_redirects=False).status_code == 200
    assert (site.folder / "data/secret_key").read_text() == key


def test_a_busy_port_gets_a_plain_message(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"Port {site.port} is already in use" in refusal(site)


def test_a_port_is_not_shared_with_another_quizsite(running, site):
    assert f"Port {running.port} is already in use" in refusal(site, "--port", running.port)


def test_of_two_sites_that_start_together_on_one_port_one_is_refused(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as one, Site(tmp_path_factory.mktemp("site")) as other:
        sites = [site.launch("--port", str(one.port)) for site in (one, other)]
        servers.wait_until(lambda: all(site.log for site in sites), "both to say something")
        assert sorted(f"Port {one.port} is already in use" in site.log for site in sites) == [False, True]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("QUIZSITE_URL", "quiz.example.org"),
        ("QUIZSITE_URL", "https://quiz.example.org/quiz"),
        ("QUIZSITE_URL", "https://quiz.example.org:port"),
        ("QUIZSITE_URL", "https://[::1"),
        ("DATABASE_URL", "mysql://127.0.0.1/quizsite"),
        ("DATABASE_URL", "postgresql://quizsite:half/secret@127.0.0.1/quizsite"),
        ("REDIS_URL", "127.0.0.1:port"),
        ("REDIS_URL", "redis://127.0.0.1/first"),
    ],
)
def test_a_bad_url_is_named(site, name, value):
    site.env[name] = value
    message = refusal(site)
    assert message.startswith(name)
    assert "secret" not in message


def test_an_unreachable_database_gets_a_plain_message(site):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        site.env["DATABASE_URL"] = f"postgresql://quizsite:hush@127.0.0.1:{closed.getsockname()[1]}/quizsite"
        message = refusal(site)
    assert message.startswith("The database cannot be used")
    assert "hush" not in message


@pytest.mark.parametrize("in_the_way", ["data", "data/setup.lock/file"])
def test_a_data_folder_that_cannot_be_written_is_named(site, in_the_way):
    # Root ignores permissions, so something of the wrong type stands in for them.
    (site.folder / in_the_way).parent.mkdir(parents=True, exist_ok=True)
    (site.folder / in_the_way).touch()
    assert f"The data folder {site.folder / 'data'} cannot be used" in refusal(site)


def test_a_damaged_database_gets_a_plain_message(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/quizsite.sqlite3").write_text("This is no database. " * 50)
    assert refusal(Site(tmp_path, on_servers=False)).startswith("The database cannot be used")


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
    ids=["Ctrl-C", "SIGTERM", "closed terminal"],
)
def test_a_signal_stops_every_process_quietly(site, send, number):
    processes, log = site.start().processes(), site.log
    send(site.process.pid, number)
    assert site.process.wait(timeout=30) == 0
    assert all(map(has_ended, processes))
    assert site.log == log


def test_killing_it_outright_leaves_no_orphan(site):
    # At once, while the worker is still loading.
    processes = site.start().processes()
    site.process.kill()
    servers.wait_until(lambda: all(map(has_ended, processes)), "every process to end", 20)
    # A web process may have been forked after they were listed.
    servers.wait_until(lambda: not servers.is_listening(site.port), "the port to close", 20)


def test_static_files_come_compressed_and_are_kept_by_browsers(site):
    page = httpx.get(f"{site.start().url}/sign-in/").text
    stylesheet = httpx.get(site.url + re.search(r'"(/static/\S+\.css)"', page)[1])
    assert stylesheet.headers["Content-Encoding"] == "gzip"
    assert "immutable" in stylesheet.headers["Cache-Control"]
    assert stylesheet.headers["Content-Security-Policy"].startswith("default-src 'none'")
