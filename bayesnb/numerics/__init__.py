"""Machinery under the textbook: input checks, careful sums, and searches."""
