"""Starting and ending the site's own child processes."""

import os
import subprocess
import sys
import threading
import time

# A child cannot ask who its parent is, because the parent may be gone before the child has loaded.
PARENT = "QUIZSITE_PARENT_PID"


def command_line(*arguments: str) -> list[str]:
    # -P keeps the current folder off the import path.
    return [sys.executable, "-P", "-m", "quizsite", *arguments]


def spawn(*arguments: str, pipes: bool = False) -> subprocess.Popen[bytes]:
    """Runs one of the site's commands, which logs to standard error."""
    return subprocess.Popen(
        command_line(*arguments),
        env=os.environ | {PARENT: str(os.getpid())},
        stdin=subprocess.PIPE if pipes else subprocess.DEVNULL,
        stdout=subprocess.PIPE if pipes else subprocess.DEVNULL,
        bufsize=0,
        # Ctrl-C reaches only the parent, which stops its children in order, so it cannot pass for a crash.
        start_new_session=True,
    )


def exit_with_parent(parent: int | None = None) -> None:
    """A parent that is killed outright cannot stop its children, and they would keep the port or a job."""
    parent = parent or int(os.environ.get(PARENT, os.getppid()))

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
