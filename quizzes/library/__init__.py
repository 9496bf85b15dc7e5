"""The notes that ship with the site: a short introduction to machine learning."""

from importlib.resources import files


def notes() -> list[tuple[str, bytes]]:
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return [(file.name, file.read_bytes()) for file in found if file.name.endswith(".txt")]
