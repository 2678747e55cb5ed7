"""The course as HTML that needs neither Python nor a network."""

from .course import export_course

__all__ = ["export_course"]
