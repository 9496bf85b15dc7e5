"""The Celery worker that `start` keeps running beside the web server."""

import logging
import subprocess
import threading

from quizzes.processes import command_line

logger = logging.getLogger(__name__)


class WorkerProcess:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self._process = self._spawn()
        threading.Thread(target=self._keep_running, daemon=True).start()

    @staticmethod
    def _spawn() -> subprocess.Popen[bytes]:
        # Its log goes to standard error; standard output has only Celery's remarks on Ctrl-C.
        return subprocess.Popen(command_line("worker", "--embedded"), stdout=subprocess.DEVNULL)

    def _keep_running(self) -> None:
        while True:
            status = self._process.wait()
            # Ctrl-C reaches the worker too, and it may end before `stop` is called.
            self._stopping.wait(2)
            with self._lock:
                if self._stopping.is_set():
                    return
                logger.warning("The worker ended with status %s. Starting another.", status)
                self._process = self._spawn()

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
        self._process.terminate()
        try:
            self._process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            self._process.kill()
