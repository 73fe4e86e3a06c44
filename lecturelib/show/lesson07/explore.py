"""The explorer of lesson 07."""

import numpy as np

import lecturelib as ll

from ...inputs import Floats
from .. import GRAY, Explorer, mark_centers, panels, slider
from ..plots import redraw_memberships
from ..style import BILL, FLIPPER

BETAS = [0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1]


def polynomial(points: Floats, centers: Floats) -> Explorer:
    """Show the memberships under Klawonn and Höppner's weight, with the centers held."""
    title = "When f′(0) > 0, birds near a center get membership 1"
    figure, (left, right) = panels(title, ["", ""], height=3.6, width_ratios=[2, 3])
    ratio = np.linspace(0, 1, 101)
    near_and_far = np.column_stack([ratio, np.ones_like(ratio)])
    v = ((points[:, None] - centers) ** 2).sum(axis=2)

    # All of these are found now, so that the slider only has to draw.
    far_shares = {beta: _memberships(beta, near_and_far)[:, 1] for beta in BETAS}
    memberships = {beta: _memberships(beta, v) for beta in BETAS}

    left.plot(ratio, far_shares[0], ":", color=GRAY)
    [curve] = left.plot(ratio, ratio)
    left.set(xlabel="near v / far v", ylabel="far cluster's share", ylim=(-0.03, 0.53))
    left.set(xticks=[0, 0.5, 1], yticks=[0, 0.5])
    left.text(0.25, 0.3, "µ²", color=GRAY)
    crosses = mark_centers(right, centers)
    crosses.set_sizes([110])
    right.set(xlabel=BILL, ylabel=FLIPPER, xticks=[-2, 2], yticks=[-2, 2])

    def update(beta: float) -> str:
        birds = memberships[beta]
        curve.set_ydata(far_shares[beta])
        redraw_memberships(right, points, birds)
        certain = f"{np.count_nonzero(birds == 1)} of {len(birds)} birds have a membership of 1"
        right.set_title(certain)
        return f"The far cluster's share is 0 up to the ratio {beta:g}, and {certain}."

    return Explorer(figure, update, beta=slider("β", BETAS, 0.2))


def _memberships(beta: float, v: Floats) -> Floats:
    """The lesson's weight, times 1 + β. A constant factor changes no membership."""
    return ll.memberships(v, f=lambda mu: (1 - beta) * mu**2 + 2 * beta * mu)
