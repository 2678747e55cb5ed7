"""Lesson 09's application: the whole workflow on a student's own data."""
