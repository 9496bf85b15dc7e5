"""Training and validation loss, epoch by epoch."""

from collections.abc import Sequence

from quizzes.calculations.figures.drawing import Colour, Marker
from quizzes.calculations.figures.plot import Axis, Plot


def learning_curves(training: Sequence[int], validation: Sequence[int]) -> str:
    """Every point is labelled, so losses are below 100 and the training loss is the lower throughout."""
    epochs = range(1, len(training) + 1)
    bottom, top = max(0, (min(training) - 6) // 10 * 10), (max(validation) + 14) // 10 * 10
    plot = Plot(Axis("Epoch", range(len(epochs) + 2)), Axis("Loss", range(bottom, top + 1, 10)), height=320)
    curves: list[tuple[str, Sequence[int], Colour, Marker, tuple[int, int]]] = [
        ("Validation", validation, "second", "square", (6, -13)),
        ("Training", training, "first", "circle", (-6, 14)),
    ]
    plot.box((190, 20), 110, 44, "grid")
    for row, (name, losses, colour, shape, (right, down)) in enumerate(curves):
        points = list(map(plot.at, epochs, losses))
        plot.line(points, colour)
        for point, loss in zip(points, losses, strict=True):
            plot.marker(point, shape, colour)
            plot.text((point[0] + right, point[1] + down), loss, colour, halo=True)
        plot.marker((203, 33 + 18 * row), shape, colour)
        plot.text((214, 33 + 18 * row), name, colour, anchor="start")
    listed = (
        f"{name} loss: {', '.join(f'epoch {epoch}: {loss}' for epoch, loss in enumerate(losses, 1))}."
        for name, losses, *_ in curves
    )
    return plot.markdown(f"Learning curves. {' '.join(listed)}")
