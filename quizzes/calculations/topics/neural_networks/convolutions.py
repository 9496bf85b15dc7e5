"""Convolution and pooling layers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Real
from quizzes.calculations.data.weights import signed_sum
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.neural_networks.registry import topic
from quizzes.calculations.writing import equation, table, text, times
from quizzes.kinds.values import Json

Grid = Sequence[Sequence[int]]

_TASKS = (
    "reads road signs",
    "finds cracks in photographs of concrete",
    "classifies photographs of skin",
    "maps crops from aerial photographs",
    "identifies animals in camera-trap pictures",
)
_CNN = ("convolutional neural network", "convolutional network", "ConvNet")
_LAYER = ("convolution layer", "convolutional layer")
# The row and the column in an output of two by two.
_CORNERS = {(0, 1): "top-right", (1, 0): "bottom-left", (1, 1): "bottom-right"}


def _introduction(rng: Random) -> str:
    return f"A convolutional network {rng.choice(_TASKS)}."


def _grid_table(name: str, grid: Grid) -> str:
    header = [name, *(f"c{number}" for number in range(1, len(grid) + 1))]
    return table(header, ((f"**r{number}**", *row) for number, row in enumerate(grid, 1)))


def _window(grid: Grid, top: int, left: int, side: int) -> Grid:
    return [row[left : left + side] for row in grid[top : top + side]]


def _cells(grid: Grid) -> list[int]:
    return [cell for row in grid for cell in row]


def _extent(top: int, left: int, side: int) -> str:
    return f"rows {top + 1} to {top + side} and columns {left + 1} to {left + side}"


@dataclass(frozen=True, slots=True)
class Filtering:
    image: Grid
    kernel: Grid
    # Where the kernel's top left cell lies.
    row: int = 0
    column: int = 0

    @property
    def given(self) -> Json:
        return {"image": self.image, "kernel": self.kernel, "row": self.row, "column": self.column}

    def present(self, rng: Random) -> str:
        return (
            f"{_introduction(rng)} Here are a patch of one input channel and the kernel of one filter."
            f"\n\n{_grid_table('Patch', self.image)}\n\n{_grid_table('Kernel', self.kernel)}"
        )


def filtering(rng: Random, level: Level) -> Filtering:
    side = 2 if level == "easy" else 3
    size = side + (level == "hard")
    image = [rng.choices(range(10), k=size) for _ in range(size)]
    kernel = [rng.choices((-2, -1, -1, 0, 1, 1, 2, 3), k=side) for _ in range(side)]
    return Filtering(image, kernel, *(rng.choice(list(_CORNERS)) if level == "hard" else (0, 0)))


def _response(patch: Grid, weights: Sequence[int]) -> int:
    return sum(pixel * weight for pixel, weight in zip(_cells(patch), weights, strict=True))


@topic.calculation(
    "convolution-value",
    "Response of a convolution filter",
    draws=filtering,
    answer=Real(decimals=0),
    names=[*_CNN, *_LAYER, "convolutional filter"],
    ambiguous_names=["CNN", "convolution", "convolution filter", "convolution kernel", "feature map"],
)
def convolution_value(f: Filtering) -> Solution:
    side = len(f.kernel)
    patch, weights = _window(f.image, f.row, f.column, side), _cells(f.kernel)
    terms = [[p * w for p, w in zip(*rows, strict=True)] for rows in zip(patch, f.kernel, strict=True)]
    value = _response(patch, weights)
    if side == len(f.image):
        asked, place = "What is the filter's **output** on this patch?", ""
    else:
        corner = _CORNERS[f.row, f.column]
        asked = f"With stride 1 and no padding, what is the **{corner} value** of the 2 × 2 output?"
        place = f"The kernel covers {_extent(f.row, f.column, side)}. "
    return Solution(
        question=f"The kernel is not flipped, and there is no bias or activation function. {asked}",
        value=value,
        steps=[
            f"{place}Multiply each value by the weight that lies on it, and add up all the products.",
            "\n".join(
                f"- Kernel row {number}: {equation(signed_sum(row), sum(row))}"
                for number, row in enumerate(terms, 1)
            ),
            equation(text("output"), signed_sum([sum(row) for row in terms]), value),
        ],
        mistakes={
            "That flips the kernel first. Here it is laid on the patch as it stands.": _response(
                patch, weights[::-1]
            ),
            "That adds up a matrix product. Multiply cell by cell instead.": sum(
                pixel * sum(f.kernel[place]) for row in patch for place, pixel in enumerate(row)
            ),
            "That is the mean of the products. A filter adds them up.": Fraction(value, len(weights)),
        },
        droppable_mistakes={
            "That is the output's top-left value.": _response(_window(f.image, 0, 0, side), weights),
            "That ignores the minus signs in the kernel.": _response(patch, [abs(w) for w in weights]),
        },
    )


@dataclass(frozen=True, slots=True)
class ConvolutionLayer:
    side: int
    channels: int
    filters: int
    kernel: int
    stride: int
    padding: int

    @property
    def given(self) -> Json:
        return asdict(self)

    def present(self, rng: Random) -> str:
        pixels = "pixel" if self.padding == 1 else "pixels"
        padding = f"{self.padding} {pixels} of zero padding on every side" if self.padding else "no padding"
        return (
            f"{_introduction(rng)} One layer's input is {self.side} × {self.side} pixels with "
            f"{self.channels} channels. The layer has {self.filters} filters of size "
            f"{self.kernel} × {self.kernel}, a stride of {self.stride}, and {padding}."
        )


def convolution_layer(rng: Random, level: Level) -> ConvolutionLayer:
    """Easy has stride 1. At medium the strides fit the input exactly, and at hard they leave pixels over."""
    kernel = rng.choice((3, 5) if level == "easy" else (3, 5, 7))
    stride = 1 if level == "easy" else rng.randint(2, 2 if kernel == 3 else 3)
    padding = rng.randint(level != "easy", kernel // 2)
    side = rng.randint(*{"easy": (10, 32), "medium": (15, 65), "hard": (28, 228)}[level])
    if bool((side + 2 * padding - kernel) % stride) != (level == "hard"):
        raise Degenerate("The strides do not fit as the level requires.")
    channels = rng.choice({"easy": (3,), "medium": (3, 4, 6, 8), "hard": (16, 24, 32, 64)}[level])
    filters = rng.choice((32, 48, 64, 96, 128) if level == "hard" else (4, 6, 8, 10, 12, 16, 20, 32))
    return ConvolutionLayer(side, channels, filters, kernel, stride, padding)


@topic.calculation(
    "convolution-output-size",
    "Output size of a convolution",
    draws=convolution_layer,
    answer=Count(),
    names=["convolution output size", "feature map size"],
    ambiguous_names=["stride", "padding", "zero padding"],
)
def convolution_output_size(layer: ConvolutionLayer) -> Solution:
    n, k, s, p = layer.side, layer.kernel, layer.stride, layer.padding
    room = n + 2 * p - k
    return Solution(
        question="A filter moves by the stride, and gives one value wherever it fits wholly inside the "
        "input and any padding. How many values **wide** is each output feature map?",
        value=room // s + 1,
        steps=[
            f"With padding the input is {equation(f'{n} + {times(2, p)}', n + 2 * p)} pixels wide. From its "
            f"first position the filter can move {equation(f'{n + 2 * p} - {k}', room)} pixels. "
            "Count the whole strides in that, and add 1 for the first position.",
            equation(text("width"), rf"\lfloor {room}/{s} \rfloor + 1", room // s + 1),
        ],
        mistakes={"That counts the filter's moves. Add 1 for its first position.": room // s},
        droppable_mistakes={
            "That ignores the stride.": room + 1,
            "That pads one side only. The padding goes on both.": (room - p) // s + 1,
            "That ignores the padding.": (n - k) // s + 1,
            "That rounds up, but a last stride that does not fit gives no value.": -(-room // s) + 1,
        },
    )


@topic.calculation(
    "convolution-parameter-count",
    "Parameters of a convolution layer",
    draws=convolution_layer,
    answer=Count(),
    names=_LAYER,
    ambiguous_names=["weight sharing", "parameter sharing"],
)
def convolution_parameter_count(layer: ConvolutionLayer) -> Solution:
    k, c, filters = layer.kernel, layer.channels, layer.filters
    each = k * k * c + 1
    return Solution(
        question="Each filter spans all the input channels, has one bias, and uses the same weights at every "
        "position. How many **trainable parameters** does the layer have?",
        value=filters * each,
        steps=[
            "A filter has a weight for each of its cells in each channel, and one bias. "
            "The input's width, the stride and the padding play no part.",
            equation(text("per filter"), f"{times(k, k, c)} + 1", each),
            equation(text("parameters"), times(filters, each), filters * each),
        ],
        mistakes={
            "That leaves out the biases, one for each filter.": filters * (each - 1),
            f"That leaves out the channels. A filter has weights for all {c}.": filters * (k * k + 1),
            f"That is one filter. The layer has {filters}.": each,
        },
        droppable_mistakes={
            "That counts one bias for the whole layer. Each filter has its own.": filters * (each - 1) + 1,
            "That counts a bias for each channel. A filter has just one.": filters * c * (k * k + 1),
        },
    )


@dataclass(frozen=True, slots=True)
class Pooling:
    values: Grid
    window: int
    # The place in the output that is asked for.
    row: int
    column: int

    @property
    def given(self) -> Json:
        return {"values": self.values, "window": self.window, "row": self.row, "column": self.column}

    def present(self, rng: Random) -> str:
        return (
            f"{_introduction(rng)} This feature map goes into a max-pooling layer with a {self.window} × "
            f"{self.window} window, a stride of 2 and no padding.\n\n{_grid_table('Map', self.values)}"
        )


def pooling(rng: Random, level: Level) -> Pooling:
    """The values are consecutive numbers, so that every option can be found in the map."""
    side, window, lowest = {"easy": (4, 2, 0), "medium": (6, 2, 0), "hard": (5, 3, rng.randint(-12, -5))}[
        level
    ]
    cells = rng.sample(range(lowest, lowest + side**2), side**2)
    places = range((side - window) // 2 + 1)
    row, column = rng.choice([(r, c) for r in places for c in places if r or c])
    return Pooling([cells[start : start + side] for start in range(0, side**2, side)], window, row, column)


@topic.calculation(
    "max-pooling",
    "Max pooling",
    draws=pooling,
    answer=Count(),
    names=[*_CNN, "max pooling", "pooling layer", "max-pooling layer"],
    ambiguous_names=["CNN", "pooling"],
)
def max_pooling(pool: Pooling) -> Solution:
    def covered(top: int, left: int) -> list[int]:
        return _cells(_window(pool.values, top, left, pool.window))

    top, left = 2 * pool.row, 2 * pool.column
    cells, largest = covered(top, left), max(_cells(pool.values))
    if max(cells) > largest - 3:
        raise Degenerate("Too few values are larger to serve as options.")
    return Solution(
        question=f"What is the value in **row {pool.row + 1}, column {pool.column + 1} of the output**, "
        "counting from 1 at the top left?",
        value=max(cells),
        steps=[
            "The window moves 2 cells for each step in the output, "
            f"so here it covers {_extent(top, left, pool.window)}. Max pooling keeps its largest value.",
            _grid_table("Window", _window(pool.values, top, left, pool.window)),
            equation(text("output"), max(cells)),
        ],
        mistakes={
            "That moves the window by 1 cell at a time. The stride is 2.": max(
                covered(pool.row, pool.column)
            ),
        },
        droppable_mistakes={
            "That is the largest value in the whole map. Only those in the window count.": largest,
            "That is average pooling. Max pooling keeps the largest value.": Fraction(sum(cells), len(cells)),
            "That adds up the window. Max pooling keeps the largest value.": sum(cells),
            "That swaps the row and the column.": max(covered(left, top)),
        },
        ceiling=largest,
    )
