"""The walk-through in docs/api.md, as it is printed, on a new site."""

import json
import re
import subprocess

from tests.support.servers import program
from tests.support.site import ROOT


def test_the_walk_through_ends_with_the_grade_that_it_shows(site):
    program("curl", "curl")
    program("jq", "jq")
    guide = (ROOT / "docs" / "api.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    [shown] = re.findall(r"```json\n(.*?)```", guide, re.DOTALL)

    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=ROOT,
        env=site.start().env | {"QUIZSITE_URL": site.url},
        capture_output=True,
        text=True,
        timeout=600,
    )

    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == json.loads(shown)
