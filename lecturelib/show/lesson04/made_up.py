"""Made-up points whose true groups are plain to see, for putting k-means to the test."""

import numpy as np

from ...inputs import Floats


def nine_blobs() -> Floats:
    """Return nine tight groups of 20 points on a 3 × 3 grid."""
    grid = np.mgrid[:3, :3].reshape(2, 9).T
    return grid.repeat(20, axis=0) + np.random.default_rng(0).normal(0, 0.09, (180, 2))


def awkward_shapes() -> dict[str, Floats]:
    """Return three sets of points that are not round groups of similar spread."""
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, 240)
    radii = rng.normal(np.repeat([0.3, 1], [80, 160]), 0.05)
    rings = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    along = rng.uniform(-1, 1, 240)
    across = rng.normal(np.repeat([-0.3, 0.3], 120), 0.05)
    return {
        "a ring in a ring": rings,
        "two long stripes": np.column_stack([along, across]),
        "no groups at all": rng.uniform(-1, 1, (240, 2)),
    }
