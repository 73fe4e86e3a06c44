"""The figures of lesson 01."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike

from ... import entropy, entropy_of_labels
from .. import COLORS, GRAY, INK, Picture, canvas, panels
from ..plots import as_text
from ..style import LIGHT


def questions(plan: Any, bag: str) -> Picture:
    """Draw a plan of questions: a letter, or the pair (plan after yes, plan after no)."""
    missing = sorted(set(bag) - set(_letters_in(plan)))
    if missing:
        raise ValueError(f"The plan never finds {', '.join(missing)}. Add a question to it.")
    figure, [axes] = panels("", [""], height=3.4)
    depths: dict[str, int] = {}

    def branch(plan: Any, depth: int) -> float:
        """Draw part of the tree, and return the position of its top box."""
        if isinstance(plan, str):
            place = len(depths)
            depths[plan] = depth
            caption = f"{plan}: {bag.count(plan)} of {len(bag)}"
            _box(axes, place, depth, caption, LIGHT[place % len(LIGHT)])
            return place
        yes = branch(plan[0], depth + 1)
        no = branch(plan[1], depth + 1)
        middle = (yes + no) / 2
        for x, word, side in [(yes, "yes    ", "right"), (no, "    no", "left")]:
            axes.plot([middle, x], [depth, depth + 1], color=GRAY, lw=1.5)
            axes.text((middle + x) / 2, depth + 0.45, word, ha=side, va="center", size=12)
        _box(axes, middle, depth, f"Is it {' or '.join(_letters_in(plan[0]))}?", "white")
        return middle

    branch(plan, 0)
    deepest = max(depths.values())
    axes.set(xlim=(-0.5, len(depths) - 0.5), ylim=(deepest + 0.35, -0.35), xticks=[])
    axes.set(yticks=range(deepest + 1), ylabel="questions asked")
    axes.spines["bottom"].set_visible(False)
    mean = np.mean([depths[tile] for tile in bag])
    figure.suptitle(f"This plan takes {mean:.3g} questions on average")
    found = ", ".join(f"{letter} after {depth}" for letter, depth in depths.items())
    return Picture(figure, f"A tree of yes-or-no questions. It finds {found}.")


def _letters_in(plan: Any) -> list[str]:
    if isinstance(plan, str):
        return [plan]
    return _letters_in(plan[0]) + _letters_in(plan[1])


def _box(axes: Axes, x: float, depth: int, text: str, color: str) -> None:
    look = {"boxstyle": "round,pad=0.35", "facecolor": color, "edgecolor": GRAY}
    axes.text(x, depth, as_text(text), ha="center", va="center", size=14, bbox=look)


def surprise(p: ArrayLike, bits: ArrayLike) -> Picture:
    """Draw surprise against probability."""
    figure, axes = canvas(
        "Halve the probability, add one bit of surprise", "probability p", "surprise (bits)"
    )
    axes.plot(p, bits, clip_on=False)
    for level, name in enumerate(["certain", "1/2", "1/4", "1/8", "1/16"]):
        axes.plot(2.0**-level, level, "o", color=INK, clip_on=False)
        axes.annotate(name, (2.0**-level, level), (6, 7), textcoords="offset points")
    axes.set(xlim=(0, 1.12), ylim=(0, None))
    return Picture(figure, "Surprise falls from 4 bits at p = 1/16 to 1 at p = 1/2 and 0 at p = 1.")


def term(p: ArrayLike, terms: ArrayLike) -> Picture:
    """Draw one term of the entropy against its proportion."""
    figure, axes = canvas(
        "A very rare class adds almost nothing", "proportion p", "p log₂(1/p) (bits)", height=3
    )
    axes.plot(p, terms)
    axes.plot(0, 0, "o", color=COLORS[0], mfc="white", ms=9, mew=2, clip_on=False, zorder=3)
    axes.set(xlim=(0, 1), ylim=(0, 0.6))
    return Picture(figure, "An arch that is 0 at p = 0 and p = 1, and 0.53 bits high at p = 0.37.")


def two_classes(p: ArrayLike, entropies: ArrayLike, mark: float) -> Picture:
    """Draw the entropy of two classes, and mark it at one proportion."""
    title = "Entropy is flat at the top and steep at the ends"
    figure, axes = canvas(title, "proportion p of the first class", "H(p, 1 − p) (bits)")
    h = entropy([mark, 1 - mark])
    axes.plot(p, entropies)
    axes.plot([mark, mark], [0, h], ":", color=INK, marker="o", markevery=[1])
    note = f"{h:.3f} bits at p = {mark:g}"
    if mark > 0.5:
        axes.text(mark - 0.02, h, note, ha="right", va="top")
    else:
        axes.text(mark + 0.02, h, note, ha="left", va="top")
    axes.set(xlim=(0, 1), ylim=(0, 1.05))
    return Picture(figure, f"An arch from 0 up to 1 bit at p = 0.5 and back. It has {note}.")


def letters(counts: Mapping[str, int]) -> Picture:
    """Draw the share of each letter, most common first."""
    order = sorted(counts, key=lambda letter: -counts[letter])
    shares = 100 * np.array([counts[letter] for letter in order]) / sum(counts.values())
    title = f"Six letters make up {shares[:6].sum():.0f}% of the text"
    figure, axes = canvas(title, "letter", "share of the text (%)", height=3.4)
    axes.bar(order, shares)
    equal_share = 100 / len(order)
    axes.axhline(equal_share, color=INK, ls="--", lw=1.5)
    axes.text(len(order) - 0.5, equal_share + 0.3, "if all were equally common", ha="right")
    axes.margins(x=0.01)
    return Picture(
        figure,
        f"Bars for {len(order)} letters fall from {shares[0]:.1f}% for {order[0]} to "
        f"{shares[-1]:.2f}% for {order[-1]}.",
    )


def costs(counts: Mapping[str, int], asked: Mapping[str, int]) -> Picture:
    """Draw the questions that a plan asks for each letter, beside the letter's surprise."""
    order = sorted(counts, key=lambda letter: -counts[letter])
    bits = np.log2([sum(counts.values()) / counts[letter] for letter in order])
    title = "Each letter takes about as many questions as its surprise"
    figure, axes = canvas(title, "letter, most common first", "questions, or bits", height=3.4)
    axes.bar(order, [asked[letter] for letter in order], color=LIGHT[0], label="questions asked")
    axes.plot(order, bits, "D", color=INK, label="surprise")
    axes.margins(x=0.01)
    axes.legend(loc="upper left")
    return Picture(
        figure,
        f"The questions asked rise from {asked[order[0]]} for {order[0]} to {asked[order[-1]]} "
        f"for {order[-1]}. The surprise follows them, from {bits[0]:.1f} to {bits[-1]:.1f} bits.",
    )


def floors(**patterns: Any) -> Picture:
    """Draw square grids of 0s and 1s, each with the entropy of its tiles."""
    captions = [f"{name}: {entropy_of_labels(g.ravel()):.3g} bit" for name, g in patterns.items()]
    figure, row = panels("Entropy counts the tiles and ignores their order", captions, height=3.3)
    for axes, grid in zip(row, patterns.values(), strict=True):
        axes.imshow(grid, cmap=ListedColormap([COLORS[0], LIGHT[1]]))
        axes.set_axis_off()
    return Picture(figure, f"Floors of dark and light tiles. {'; '.join(captions)}.")
