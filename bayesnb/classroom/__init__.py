"""What the notebooks share: set-up, the explorer frame, and exercises."""

from .axes import TRIANGLE, Axes
from .controls import Slider
from .exercises import Choice, Number, Prediction, Slide
from .explorer import Explorer
from .lesson import setup, show_source
from .marks import CORNERS, contours, density, ellipses, shade, triangle, underline
from .picker import DataPicker, Following

__all__ = [
    "CORNERS",
    "TRIANGLE",
    "Axes",
    "Choice",
    "DataPicker",
    "Explorer",
    "Following",
    "Number",
    "Prediction",
    "Slide",
    "Slider",
    "contours",
    "density",
    "ellipses",
    "setup",
    "shade",
    "show_source",
    "triangle",
    "underline",
]
