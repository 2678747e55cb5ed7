"""Users' files and typed numbers."""

from .reader import read_column

__all__ = ["read_column"]
