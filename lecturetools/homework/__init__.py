"""Homework as files: the sources in instructor/, the students' copies, and their data.

Builds import this package too, so it needs the standard library alone.
"""
