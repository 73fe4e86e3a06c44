"""One point's cost over all its memberships in three clusters, which form a triangle."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import lecturelib as ll

from .. import COLORS
from ..plots import listed

HEIGHT = np.sqrt(3) / 2
CORNERS = np.array([[0, 0], [1, 0], [0.5, HEIGHT]])
BANDS = 14


def cost_triangle(axes: Axes, v: ArrayLike) -> Callable[[float], str]:
    """Set up the triangle. Return a function that shades it for an exponent and describes it."""
    x, y = np.meshgrid(np.linspace(0, 1, 300), np.linspace(0, HEIGHT, 260))
    third = y / HEIGHT
    mu = np.stack([1 - x - third / 2, x - third / 2, third], axis=-1)
    inside = (mu >= 0).all(axis=-1)
    shade = np.full(x.shape, np.nan)
    image = axes.imshow(
        shade, origin="lower", extent=(0, 1, 0, HEIGHT), vmin=0, vmax=1, interpolation="nearest"
    )
    [star] = axes.plot([], [], "*", markersize=22, color=COLORS[4], markeredgecolor="white")
    for corner, name, lift in zip(CORNERS, np.eye(3), [-0.13, -0.13, 0.04], strict=True):
        axes.text(corner[0], corner[1] + lift, f"({listed(name, 'g')})", ha="center")
    axes.set(xlim=(-0.2, 1.2), ylim=(-0.17, 1.02))
    axes.set_axis_off()

    def show(p: float) -> str:
        cost = np.log(mu[inside] ** p @ np.asarray(v))
        from_0_to_1 = (cost - cost.min()) / np.ptp(cost)
        shade[inside] = np.floor(BANDS * from_0_to_1) / BANDS
        image.set_data(shade)
        best = ll.memberships(v, p=p)
        across, up = best @ CORNERS
        star.set_data([across], [up])
        return f"least at ({listed(best, '.2f')})"

    return show
