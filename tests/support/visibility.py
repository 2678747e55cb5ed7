"""Whether a plot still shows what it is there to show."""

import numpy as np

LEAST_HEIGHT, LEAST_SEEN = 0.04, 0.1


def lost_points(plots):
    """A sentence for each thing that has left its plot, or sunk into the axis."""
    for index, plot in enumerate(plots):
        (left, right), (bottom, top) = plot.window
        if index and plot.shapes is plots[0].shapes:
            if right - left > np.ptp(plots[0].window[0]):
                yield "the close-up is wider than the whole picture"
            continue
        for shape in plot.shapes:
            if not (parts := shape.lines or shape.fills or shape.dots) or "Line" in shape.kind:
                continue
            x, y = (np.concatenate(axis) for axis in zip(*parts, strict=True))
            if not len(x) or shape.is_underline:
                continue
            across = (x >= left - 1e-9) & (x <= right + 1e-9)
            inside = across & (y >= bottom - 1e-9) & (y <= top + 1e-9)
            if fault := lost(shape, y, across, inside, top, plot.axes):
                yield f"plot {index + 1}: {shape.label or shape.role} {shape.kind} {fault}"


def lost(shape, y, across, inside, top, axes):
    # Where the axes follow other curves, this one is only context.
    context = axes.follow and shape.role not in axes.follow
    if shape.is_density or shape.is_area or shape.is_shading:
        peak = y[across].max(initial=0)
        if shape.is_shading:
            return "is cut" if y[~across].max(initial=0) > 0.02 * peak > 0 else None
        if peak < LEAST_HEIGHT * top and not context:
            return "lies on the axis"
        wanted = shape.y_span[1] * shape.lift
        return "runs off the top" if wanted > top * 1.001 and not context else None
    is_open = shape.kind == "Path" and not all(np.isclose(x[0], x[-1]) for x, _ in shape.lines)
    if shape.kind == "Curve" or is_open:
        return "is out of sight" if inside.sum() < max(LEAST_SEEN * across.sum(), 1) else None
    return None if inside.all() or context else "is cut"
