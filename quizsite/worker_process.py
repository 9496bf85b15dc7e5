"""The Celery worker that `start` keeps running beside the web server."""

import logging
import subprocess
import threading

from quizzes.processes import spawn

logger = logging.getLogger(__name__)


class WorkerProcess:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self._process = self._spawn()
        threading.Thread(target=self._keep_running, daemon=True).start()

    @staticmethod
    def _spawn() -> subprocess.Popen[bytes]:
        return spawn("worker", "--embedded")

    def _keep_running(self) -> None:
        while True:
            status = self._process.wait()
            # A service manager signals every process, so the worker may end before `stop` is called.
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
