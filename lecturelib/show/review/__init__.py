"""The review's problems, which draw new numbers at each try.

`Practice` poses them. Each kind of problem is a function from a random generator to a `Problem`,
in the file of its topic.
"""

from .practice import Practice

__all__ = ["Practice"]
