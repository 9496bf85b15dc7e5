"""The figures and pictures of one exam, as files for Typst."""

import re
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import typst

from quizzes.calculations.figures.drawing import light_only

# From a picture's digest to its bytes, if it is stored.
Pictures = Callable[[str], bytes | None]

_FONT = re.compile(rb"font:(\d+px) [^;{}]*")


class Images:
    def __init__(self, folder: Path, pictures: Pictures, fonts: typst.Fonts) -> None:
        self.unprintable: set[str] = set()
        self._folder, self._pictures = folder, pictures
        self._trial = typst.Compiler(root=folder, font_paths=fonts)

    def picture(self, digest: str) -> str | None:
        return self._file(digest, lambda: self._pictures(digest))

    def figure(self, svg: bytes) -> str | None:
        return self._file(f"{sha256(svg).hexdigest()}.svg", lambda: _without_variables(svg))

    def _file(self, name: str, content: Callable[[], bytes | None]) -> str | None:
        """Each is tried alone, so that a damaged one does not stop the whole exam."""
        path = self._folder / name
        if not path.exists():
            path.write_bytes(content() or b"")
            try:
                self._trial.compile(b"#image(sys.inputs.name)", sys_inputs={"name": name})
            except typst.TypstError:
                self.unprintable.add(name)
        return None if name in self.unprintable else name


def _without_variables(svg: bytes) -> bytes:
    """Typst knows neither CSS variables nor the `font` shorthand. Paper takes the light scheme."""
    svg = light_only(svg)
    values = dict(re.findall(rb"(--[a-z]+):(#[0-9a-f]+)", svg))
    svg = re.sub(rb"var\((--[a-z]+)\)", lambda found: values.get(found[1], b"#000"), svg)
    return _FONT.sub(rb"font-size:\1;font-family:'New Computer Modern'", svg)
