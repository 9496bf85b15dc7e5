"""Every timing, as one table: python -m benchmarks [NAME...]"""

import argparse
import subprocess
import sys

from benchmarks.client import report

# Each with its arguments: for the usual size and about ten times that, or for each database.
RUNS = {
    "sitting": ["", "--servers"],
    "cold_page": [""],
    "crowd": ["", "--servers"],
    "large_site": ["--tenth --slowest 3", ""],
    "exam_day": ["", "--students 2000"],
    "signing_in": ["--students 30", ""],
    "launching": ["", "--students 1000"],
    "announcing": ["", "--students 1000"],
    "rosters": ["", "--students 3000"],
    "main_job": ["", "--cards 5000 --students 300"],
    "importing": [""],
    "building": ["--questions 10000", ""],
    "banks": ["500", ""],
    "calculations": [""],
    "printing": ["--versions 3 --students 30", "--students 300"],
    "practice": ["--cards 1000", ""],
    "item_analysis": ["", "--students 5000 --questions 50"],
    "backups": ["--students 500 --notes 2", ""],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(RUNS)}")
    names = parser.parse_args().names
    if unknown := set(names) - set(RUNS):
        parser.error(f"There is no benchmark called {', '.join(unknown)}.")
    report("measure", "result")
    report("---", "---")
    failed = []
    for name in names or RUNS:
        for arguments in RUNS[name]:
            report(f"**{f'{name} {arguments}'.strip()}**", "")
            if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments.split()]).returncode:
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
