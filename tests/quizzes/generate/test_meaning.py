import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from quizzes.generate import meaning
from quizzes.generate.concepts import Concept
from quizzes.kinds.values import Source
from tests.support.generating import choice_questions


def run(script, **env):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("HF_", "QUIZSITE_MODEL"))
    }
    return subprocess.check_output([sys.executable, "-c", script], env=inherited | env, text=True).strip()


@pytest.fixture
def busy_hub():
    """A hub that answers every request with an error that clients usually retry."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)
            self.send_error(503)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_importing_generation_loads_no_heavy_library():
    heavy = {"numpy", "onnxruntime", "tokenizers", "huggingface_hub"}
    assert run(f"import sys, quizzes.generate.questions; print({heavy} & set(sys.modules))") == "set()"


def test_the_model_either_tells_near_from_far_or_says_what_is_wrong():
    vectors = meaning.embed(["a young dog", "a puppy", "income tax"])
    if vectors is None:
        assert "word overlap alone" in meaning.problem()
    else:
        assert meaning.problem() == ""
        assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
        assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
        assert len(meaning.embed([])) == 0


def test_the_model_can_be_switched_off(monkeypatch):
    monkeypatch.setenv("QUIZSITE_MODEL", "off")
    assert meaning.embed(["dune"]) is None
    assert "switched off" in meaning.problem()


def test_a_folder_without_the_model_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("QUIZSITE_MODEL", str(tmp_path))
    assert meaning.embed(["dune"]) is None
    assert str(tmp_path) in meaning.problem()
    assert "tokenizer.json" in meaning.problem()


def test_a_failing_hub_is_asked_once(busy_hub, tmp_path):
    script = "from quizzes.generate import meaning; meaning.embed(['dune']); print(meaning.problem())"
    said = run(script, HF_HOME=str(tmp_path), HF_ENDPOINT=busy_hub.url, NO_PROXY="127.0.0.1")
    assert "could not be loaded" in said
    assert len(busy_hub.requests) == 1


def test_cached_files_are_used_without_a_request(busy_hub, tmp_path):
    cache = tmp_path / "hub" / "models--Xenova--all-MiniLM-L6-v2"
    snapshot = f"snapshots/{'a' * 40}"
    files = {
        "refs/main": "a" * 40,
        f"{snapshot}/tokenizer.json": "{}",
        f"{snapshot}/onnx/model_quantized.onnx": "",
    }
    for name, text in files.items():
        (cache / name).parent.mkdir(parents=True, exist_ok=True)
        (cache / name).write_text(text)
    script = "from quizzes.generate import meaning; print(meaning.problem())"
    said = run(script, HF_HOME=str(tmp_path), HF_ENDPOINT=busy_hub.url, NO_PROXY="127.0.0.1")
    assert "could not be loaded" in said
    assert busy_hub.requests == []


def test_wrong_options_are_those_near_in_meaning_though_no_word_is_shared(monkeypatch):
    birds = {
        "Owl": "Hunts mice after dark",
        "Swift": "Sleeps while flying high",
        "Kiwi": "Probes soil with long nostrils",
        "Rook": "Nests among noisy treetop colonies",
    }
    tools = {
        "Awl": "Pierces holes through leather",
        "Rasp": "Scrapes rough timber smooth",
        "Vice": "Grips metal between jaws",
        "Adze": "Shapes beams with curved steel",
    }
    cards = [card for pair in zip(birds.items(), tools.items(), strict=True) for card in pair]
    concepts = [
        Concept(line, term, f"{back} as a rule.", "", Source("notes.txt", line))
        for line, (term, back) in enumerate(cards)
    ]

    def by_sort(texts):
        return np.array([[1.0, 0.0] if text.split(":")[0] in birds else [0.0, 1.0] for text in texts])

    monkeypatch.setattr(meaning, "embed", by_sort)
    (asked,) = (each for each in choice_questions(concepts, only={0}) if each.form == "definition_to_term")
    assert {option.text for option in asked.question.options} == set(birds)
