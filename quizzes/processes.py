"""Starting and ending the site's own child processes."""

import os
import sys
import threading
import time


def command_line(*arguments: str) -> list[str]:
    # -P keeps the current folder off the import path.
    return [sys.executable, "-P", "-m", "quizsite", *arguments]


def exit_with_parent() -> None:
    """A parent that is killed outright cannot stop its children, and they would keep the port or a job."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
