"""Sentence embeddings. The model and its libraries are loaded on first use, so importing this is free."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_DIMENSIONS = 384
_TIMEOUT_SECONDS = 5
# Time grows with the tokens read, and a card's first words say what it is about.
_MAX_TOKENS = 24
_MAX_CHARS = 400
_MAX_CACHED = 65536
_MAX_THREADS = 4


def embed(texts: Sequence[str]) -> "Vectors | None":
    """A row of unit length for each text, or None if there is no model."""
    model = _model(os.environ.get("QUIZSITE_MODEL", ""))
    return None if isinstance(model, str) else model(texts)


def problem() -> str:
    """Why there is no model, or "" if it works."""
    model = _model(os.environ.get("QUIZSITE_MODEL", ""))
    return f"{model}, so wrong options were ranked by word overlap alone." if isinstance(model, str) else ""


@cache
def _model(setting: str) -> "Callable[[Sequence[str]], Vectors] | str":
    if setting.casefold() == "off":
        return "The language model is switched off (QUIZSITE_MODEL)"
    try:
        return _loaded(*(Path(setting).expanduser() / name if setting else _fetched(name) for name in _FILES))
    # The three libraries' errors have no narrower class in common.
    except Exception as error:
        origin = f"the folder {setting} (QUIZSITE_MODEL)" if setting else f"Hugging Face ({MODEL})"
        cause = str(error).partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
        return f"The language model could not be loaded from {origin}: {cause}"


def _fetched(name: str) -> Path:
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(MODEL, name), str):
        return Path(cached)
    # A download retries a dead network for minutes; this asks once.
    hub.get_hf_file_metadata(hub.hf_hub_url(MODEL, name), token=False, timeout=_TIMEOUT_SECONDS)
    return Path(hub.hf_hub_download(MODEL, name, token=False))


def _loaded(vocabulary: Path, weights: Path) -> "Callable[[Sequence[str]], Vectors]":
    # Its official builds otherwise report their use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_str(vocabulary.read_text(encoding="utf-8")).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    # One text at a time: a batch is quantised as a whole, so a text's vector would depend on its company.
    @lru_cache(maxsize=_MAX_CACHED)
    def vector(text: str) -> "Vectors":
        ids = np.array([tokenizer.encode(text, padding=None, truncation=Truncation(_MAX_TOKENS)).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vectors = session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))

    def vectors(texts: Sequence[str]) -> "Vectors":
        with ThreadPoolExecutor(min(_MAX_THREADS, os.cpu_count() or 1)) as threads:
            rows = list(threads.map(vector, (text[:_MAX_CHARS] for text in texts)))
        return np.array(rows, dtype=np.float32).reshape(len(rows), _DIMENSIONS)

    # A folder that holds some other model fails here, and not in the middle of a job.
    vectors([""])
    return vectors
