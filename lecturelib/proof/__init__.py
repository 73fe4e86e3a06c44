"""Why the weight of a membership is µ^p: two proofs, their checker, and a test for any f.

The proofs are in `derivations.py`. To read the checker, take `ranges.py`, `language.py`,
`facts.py`, `rules.py` and `steps.py` in that order. The test is in `rescaling.py`.
"""

from lecturelib.proof.derivations import derive, derive_continuous
from lecturelib.proof.rescaling import RescalingResult, rescaling_test
from lecturelib.proof.steps import Proof, Step

__all__ = ["Proof", "RescalingResult", "Step", "derive", "derive_continuous", "rescaling_test"]
