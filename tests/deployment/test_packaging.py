"""Quizsite installed into a fresh environment, and run from outside the checkout."""

import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.deployment.main_job import do_main_job
from tests.support import servers
from tests.support.site import ROOT, Site


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    # Built by way of the source archive, so that one is tested too.
    run(find_uv_bin(), "build", "--python", sys.executable, "--out-dir", folder, cwd=ROOT)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    git = servers.program("git", "Git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a Git checkout")
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run(git, *author, "commit", "--message", "Snapshot", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_does_the_main_job(tmp_path, source):
    uv, venv = find_uv_bin(), tmp_path / "venv"
    package = source(tmp_path / "source")
    run(uv, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    locked = ["--constraints", ROOT / "requirements.lock"]
    run(uv, "pip", "install", "--python", venv, *locked, package, cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")
    with Site(tmp_path, program=[str(venv / "bin/quizsite")]) as site:
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            site.env.pop(name, None)
        do_main_job(site.start())
        assert '"errors"' not in site.log
