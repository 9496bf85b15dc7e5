"""A file's reader, run in a process of its own.

A small file can make a parser ask for any amount of memory or time, and PDFium is not safe in threads.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files.document import Document
from quizzes.notes.files.recognition import damaged
from quizzes.notes.limits import MAX_READER_MEMORY, MAX_READER_SECONDS, TooDeep

_TOO_COMPLEX = (
    "The file is damaged, or takes too much {} to read. Save it again, or split it into smaller files."
)
_PROJECT = Path(__file__).parents[3]


def read(module: str, content: bytes | str) -> Document:
    """What `read(content)` in the named module of this package gives."""
    try:
        # The folder is removed here, since a reader that is stopped cannot clear up.
        with TemporaryDirectory() as folder:
            child = subprocess.run(
                [sys.executable, "-c", f"from {__name__} import serve; serve()"],
                input=pickle.dumps((module, content)),
                capture_output=True,
                timeout=MAX_READER_SECONDS,
                cwd=_PROJECT,
                env=os.environ | {"TMPDIR": folder},
            )
    except subprocess.TimeoutExpired:
        raise UnreadableNotes(_TOO_COMPLEX.format("time")) from None
    if child.returncode == 1:
        raise RuntimeError(f"The {module} reader could not start:\n{child.stderr.decode(errors='replace')}")
    # Native code that is refused memory aborts.
    if child.returncode:
        raise UnreadableNotes(_TOO_COMPLEX.format("memory"))
    result: Document | UnreadableNotes = pickle.loads(child.stdout)
    if isinstance(result, UnreadableNotes):
        raise result
    return result


def serve() -> None:
    # openpyxl loads NumPy if it can, whose threads would reserve much of the memory allowed.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    sys.setrecursionlimit(10_000)
    module, content = pickle.load(sys.stdin.buffer)
    reader = import_module(f"{__package__}.{module}")
    _set_limits()
    try:
        result = pickle.dumps(reader.read(content))
    except UnreadableNotes as refusal:
        result = pickle.dumps(refusal)
    except MemoryError:
        result = pickle.dumps(UnreadableNotes(_TOO_COMPLEX.format("memory")))
    except RecursionError:
        result = pickle.dumps(TooDeep())
    except ImportError:
        raise
    except Exception:
        # Parsers fail on broken files with errors of every type, and lxml reports a lack of memory as one.
        refused = UnreadableNotes(_TOO_COMPLEX.format("memory")) if _memory_ran_out() else damaged()
        result = pickle.dumps(refused)
    sys.stdout.buffer.write(result)


def _memory_ran_out() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 > 0.8 * MAX_READER_MEMORY


def _set_limits() -> None:
    # Windows has no such limit, macOS may refuse it, and a lower one that is already set stays.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A reader must also end if the process that waits for it is killed.
        resource.setrlimit(resource.RLIMIT_CPU, (2 * MAX_READER_SECONDS, 2 * MAX_READER_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_READER_MEMORY, MAX_READER_MEMORY))
