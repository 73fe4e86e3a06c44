"""An explorer keeps its titles and legends in the backdrop, yet shows every change to them."""

import pytest

from lecturelib.show import Explorer, canvas, slider

CHANGES = {
    "title": lambda figure, axes: figure.suptitle("Another title"),
    "subtitle": lambda figure, axes: axes.set_title("A subtitle"),
    "color": lambda figure, axes: figure.texts[0].set_color("red"),
    "entry": lambda figure, axes: figure.legends[0].texts[0].set_text("arc"),
    "hidden": lambda figure, axes: figure.legends[0].set_visible(False),
    "removed": lambda figure, axes: figure.legends[0].remove(),
    "legend over the line": lambda figure, axes: axes.legend(loc="center", frameon=True),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_changed_title_or_legend_is_repainted(change):
    figure, axes = canvas("A title", "x", "y")
    axes.plot([0, 1], label="line")
    axes.set_title("The first subtitle")
    figure.legend(loc="outside right center")

    def update(changed):
        if changed:
            change(figure, axes)
        return "A line."

    explorer = Explorer(figure, update, changed=slider("changed", [0, 1], 0))
    before = explorer.painter.draw()
    explorer.controls["changed"].value = 1
    assert before != explorer.painter.draw() == explorer.picture.draw()
