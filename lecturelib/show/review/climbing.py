"""Problems on hill climbing and on measuring it: lessons 08 and 09."""

import numpy as np

from .problem import Problem, distinct, equation, listed, over

SAMPLES = 3
ROUNDS = 3
OFFSETS = [-4, -3, -2, -1, 1, 2, 3, 4]


def climb(rng: np.random.Generator) -> Problem:
    """Follow a climb with given offsets, and count its evaluations."""
    # The top is at or beyond the right wall, so clamping matters and two places never tie.
    wall = int(rng.integers(6, 10))
    width = 2 * wall + int(rng.integers(0, 3))
    start = int(rng.integers(1, 4))
    rounds = [distinct(rng, OFFSETS, SAMPLES) for _ in range(ROUNDS)]

    x = start
    height = x * (width - x)
    evaluations = 1
    steps = [f"The start, {x}, has height {height}."]
    for number, offsets in enumerate(rounds, start=1):
        neighbors = np.clip(np.add(x, offsets), 0, wall)
        heights = neighbors * (width - neighbors)
        evaluations += SAMPLES
        tried = f"Round {number} tries {listed(neighbors)}, with heights {listed(heights)}."
        if heights.max() <= height:
            steps.append(f"{tried} None is higher than {height}, so the climb stops at {x}.")
            break
        x = int(neighbors[heights.argmax()])
        height = heights.max()
        steps.append(f"{tried} The climber moves to {x}.")
    made = evaluations // SAMPLES
    steps.append(
        equation(r"\text{evaluations}", rf"1 + {SAMPLES} \times {made}", result=evaluations)
    )

    drawn = ", then ".join(f"$({listed(offsets)})$" for offsets in rounds)
    return Problem(
        rf"A climber on $f(x) = x({width} - x)$, with the bounds $0 \le x \le {wall}$, starts at "
        f"$x = {start}$. The offsets of its rounds are {drawn}, if it gets that far. Follow it "
        "until it stops or the offsets run out. Give its last $x$ and its number of evaluations, "
        "as a list `[x, evaluations]`.",
        steps,
        [x, evaluations],
        {
            "x is right. The start is evaluated too.": [x, evaluations - 1],
            "x is right. The last round's evaluations count too.": [x, evaluations - SAMPLES],
            "That is the height. Give x.": [height, evaluations],
        },
    )


def margin(rng: np.random.Generator) -> Problem:
    """Find the margin of a measured success rate."""
    trials = int(rng.choice([100, 200, 400, 500]))
    percent = int(rng.integers(15, 86))
    rate = percent / 100
    error = np.sqrt(rate * (1 - rate) / trials)
    successes = trials * percent // 100

    under_the_root = over(rf"{rate} \times (1 - {rate})", trials)
    return Problem(
        f"Of {trials} independent climbs, {successes} succeed. What is the margin of the measured "
        "success rate? Give it as a share from 0 to 1.",
        [
            equation(r"\hat s", over(successes, trials), result=rate),
            equation(r"\text{margin}", rf"2 \times \sqrt{{{under_the_root}}}", result=2 * error),
        ],
        2 * error,
        {
            "That is one standard error. The margin is two of them.": error,
            "That is the whole bar. The margin is half of it.": 4 * error,
            "That is a percentage. Divide it by 100.": 200 * error,
        },
    )


def restarts(rng: np.random.Generator) -> Problem:
    """Find the chance of a success within a budget."""
    rate = int(rng.integers(5, 31)) / 100
    cost = 100 * int(rng.integers(2, 9))
    climbs = int(rng.integers(3, 7))
    all_fail = (1 - rate) ** climbs
    return Problem(
        f"A climb from a random start costs {cost} evaluations, and succeeds with probability "
        f"{rate}. You restart until you have used {cost * climbs:,} evaluations. "
        "What is the probability of at least one success?",
        [
            equation("t", over(cost * climbs, cost), result=climbs),
            f"There is a success unless all {climbs} climbs fail.",
            equation("1 - (1 - s)^t", f"1 - (1 - {rate})^{climbs}", result=1 - all_fail),
        ],
        1 - all_fail,
        {
            "That is the chance that every climb fails. Take it from 1.": all_fail,
            "Chances of success do not add. Multiply the chances of failure.": climbs * rate,
        },
    )
