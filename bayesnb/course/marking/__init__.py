"""Marks and a class report, from the files that students hand in."""

from .command import mark_class

__all__ = ["mark_class"]
