"""What the notebooks share: set-up, the explorer frame, and exercises."""

from .explorer.axes import TRIANGLE, Axes
from .explorer.controls import Slider
from .explorer.frame import Explorer
from .explorer.marks import CORNERS, contours, density, ellipses, shade, triangle, underline
from .page import setup
from .questions.code import Code
from .questions.exercises import Choice, Find, Number, Prediction, Slide
from .questions.homework import Homework
from .source import show_source
from .workbench.analysis import Workbench
from .workbench.following import Following
from .workbench.picker import DataPicker

__all__ = [
    "CORNERS",
    "TRIANGLE",
    "Axes",
    "Choice",
    "Code",
    "DataPicker",
    "Explorer",
    "Find",
    "Following",
    "Homework",
    "Number",
    "Prediction",
    "Slide",
    "Slider",
    "Workbench",
    "contours",
    "density",
    "ellipses",
    "setup",
    "shade",
    "show_source",
    "triangle",
    "underline",
]
