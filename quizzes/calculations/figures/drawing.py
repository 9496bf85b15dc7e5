"""An SVG drawing that follows the reader's light or dark scheme."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import Literal

# A drawing this wide is shown unscaled on a 360 px phone.
WIDTH = 320

# "paper" is the background, for a label or hollow marker that covers a line.
Colour = Literal["ink", "grid", "paper", "first", "second", "third"]
Marker = Literal["circle", "square", "triangle", "cross"]
Anchor = Literal["start", "middle", "end"]
Point = tuple[float, float]

_STYLE = (
    "svg{--ink:#1d2129;--grid:#d5d5d2;--paper:#fff;--first:#2451b7;--second:#b4480b;--third:#17663a;"
    "background:var(--paper);font:13px system-ui,sans-serif}"
    "@media(prefers-color-scheme:dark){svg{--ink:#e8eaee;--grid:#3d434e;--paper:#1d2026;"
    "--first:#93b4ff;--second:#ffa866;--third:#79d49e}}"
    + "".join(
        f".{name}{{color:var(--{name})}}" for name in ("ink", "grid", "paper", "first", "second", "third")
    )
    + "path,circle{stroke:currentColor;fill:none}text,.solid{fill:currentColor}.hollow{fill:var(--paper)}"
    ".halo{stroke:var(--paper);stroke-width:4;paint-order:stroke}"
)
_MARKERS = {
    "square": "m-4-4h8v8h-8z",
    "triangle": "m0-5.5l5 9h-10z",
    "cross": "m-5-5l10 10m0-10l-10 10",
}


class Drawing:
    """Coordinates are pixels from the top left corner. Colour alone must never tell things apart."""

    def __init__(self, height: int, width: int = WIDTH) -> None:
        self.width, self.height = width, height
        self._shapes: list[str] = []

    def line(
        self, points: Iterable[Point], colour: Colour = "ink", *, width: float = 1.5, dashed: bool = False
    ) -> None:
        path = "L".join(_at(point) for point in points)
        dashes = ' stroke-dasharray="5 4"' if dashed else ""
        self._shapes.append(f'<path class="{colour}" stroke-width="{width}"{dashes} d="M{path}"/>')

    def box(self, corner: Point, width: float, height: float, colour: Colour = "ink") -> None:
        outline = f"M{_at(corner)}h{width:.1f}v{height:.1f}h{-width:.1f}z"
        self._shapes.append(f'<path class="{colour} hollow" stroke-width="1.5" d="{outline}"/>')

    def circle(self, centre: Point, radius: float, colour: Colour = "ink", *, solid: bool = False) -> None:
        place = f'cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:g}"'
        self._shapes.append(f'<circle class="{colour} {_fill(solid)}" stroke-width="1.5" {place}/>')

    def marker(
        self, point: Point, shape: Marker = "circle", colour: Colour = "first", *, solid: bool = True
    ) -> None:
        if shape == "circle":
            self.circle(point, 4, colour, solid=solid)
        else:
            width = 2.5 if shape == "cross" else 1.5
            outline = f"M{_at(point)}{_MARKERS[shape]}"
            self._shapes.append(
                f'<path class="{colour} {_fill(solid)}" stroke-width="{width}" d="{outline}"/>'
            )

    def text(
        self,
        point: Point,
        words: object,
        colour: Colour = "ink",
        *,
        anchor: Anchor = "middle",
        upright: bool = True,
        halo: bool = False,
    ) -> None:
        """Centred on the point's height. A halo keeps it readable over lines."""
        place = f"translate({_at(point)})" + ("" if upright else "rotate(-90)")
        kind = f"{colour} halo" if halo else colour
        self._shapes.append(
            f'<text class="{kind}" transform="{place}" y="4.5" text-anchor="{anchor}">'
            f"{escape(str(words))}</text>"
        )

    def markdown(self, alternative: str) -> str:
        """A paragraph of its own. The alternative is plain text, and must be enough to answer with."""
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}"><style>{_STYLE}</style>{"".join(self._shapes)}</svg>'
        )
        label = " ".join(alternative.split()).replace("[", "(").replace("]", ")")
        return f"![{label}](data:image/svg+xml;base64,{b64encode(svg.encode()).decode()})"


def _at(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _fill(solid: bool) -> str:
    return "solid" if solid else "hollow"


def light_only(svg: bytes) -> bytes:
    """For paper, and for another system's page, which stays white whatever the reader's device prefers."""
    return re.sub(rb"@media\(prefers-color-scheme:dark\)\{svg\{[^{}]*\}\}", b"", svg)
