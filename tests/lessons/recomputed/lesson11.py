"""The numbers and claims in lesson 11's prose that no cell prints."""

from lecturelib.show.lesson11 import explore


def colors_in_use(explorer, temperature):
    explorer.update(temperature=temperature)
    groups = explorer.figure.axes[0].collections
    clusters = [group for group in groups if group.get_label().startswith("cluster")]
    return sum(len(group.get_offsets()) > 0 for group in clusters)


def numbers(lesson):
    three = lesson.excess["penguins, k = 3"]
    assert three["random restarts"].max() < 1e-9 < three["cooling"].min()
    assert three["cooling"].max() < 0.01
    for methods in lesson.excess.values():
        means = {name: trials.mean() for name, trials in methods.items()}
        assert means["k-means++ restarts"] < means["cooling"] < means["one random start"]

    explorer = explore.temperature(lesson.points)
    assert [colors_in_use(explorer, t) for t in (2, 2.5, 5, 6, 8)] == [3, 2, 2, 1, 1]
    variance = lesson.four.var()
    return [explore.TEMPERATURES, variance, 2 * variance, lesson.four.reshape(2, 2).mean(axis=1)]
