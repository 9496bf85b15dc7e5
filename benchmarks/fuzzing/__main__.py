"""Looks for inputs that crash a parser or slow it: python -m benchmarks.fuzzing [--seconds N] [TARGET...]

The same seed tries the same inputs in the same order. Each finding is listed once, by its place in the
code, and its input is saved. The exit status is 1 if there is any.
"""

import argparse
import faulthandler
import os
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import django

from benchmarks.client import report

_MEMORY = 3 << 30


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")
    django.setup()
    from benchmarks.fuzzing.search import SEARCHES
    from benchmarks.fuzzing.targets import TARGETS, documents
    from quizzes.notes.files import isolation

    isolation.read = documents.read_here

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=10, help="of CPU, for each search of each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=SEARCHES)
    parser.add_argument("--save", type=Path, default=Path(tempfile.gettempdir(), "quizsite-fuzzing"))
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(unknown)}")
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    # Native code cannot be interrupted. If it hangs or crashes, the run ends and shows where.
    faulthandler.enable()
    faulthandler.register(signal.SIGXCPU, chain=True)
    findings: set[str] = set()
    for name in options.targets or TARGETS:
        target = TARGETS[name]()
        for seed in target.seeds:
            target.read(seed)
        for kind in [options.only] if options.only else SEARCHES:
            end, known = time.process_time() + options.seconds, len(findings)
            resource.setrlimit(
                resource.RLIMIT_CPU, (int(end) + 30, resource.getrlimit(resource.RLIMIT_CPU)[1])
            )
            for tried, finding in enumerate(SEARCHES[kind](target, Random(f"{options.seed} {name}")), 1):
                if finding and finding.place not in findings:
                    findings.add(finding.place)
                    options.save.mkdir(exist_ok=True)
                    path = options.save / f"{name}-{kind}-{options.seed}-{tried}.txt"
                    path.write_text(finding.text, errors="surrogatepass")
                    print(f"{finding.place}: {finding.what}\n  {path}", file=sys.stderr)
                if time.process_time() > end:
                    break
            report(f"{name}, {kind}", f"{tried:,} inputs, {len(findings) - known} found")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
