SQUARES = "(flippers[:, None] - c) ** 2"
CLIMBER = """
def attempt(f, start, neighbors_of):
    point = start
    while True:
        best = max(neighbors_of(point), key=f)
        if f(best) <= f(point):
            return point
        point = best
check.climber(attempt)"""
FIRST_BETTER = "max(neighbors_of(point), key=lambda x: f(x) > f(point))"

MISTAKES = {
    "climber": [
        (CLIMBER.replace("<=", "<"), "never stops"),
        (CLIMBER.replace("<= f(point)", "<= f(start)"), "never stops"),
        (CLIMBER.replace("max(", "min("), "stays at the start"),
        (CLIMBER.replace("point = best", "return best"), "one round"),
        (CLIMBER.replace("max(neighbors_of(point), key=f)", FIRST_BETTER), "first better"),
        (CLIMBER.replace("return point", "return f(point)"), "the height"),
        (CLIMBER.replace("return point", "return best"), "makes no move"),
        (CLIMBER.replace("point = best", "point = max(neighbors_of(point), key=f)"), "twice"),
    ],
    "by_hand": [
        ("check.by_hand(6, 7)", "strictly better"),
        ("check.by_hand(5, 13)", "move in round 2"),
        ("check.by_hand(24, 7)", "the height"),
        ("check.by_hand(4, 6)", "start is evaluated"),
        ("check.by_hand(4, 4)", "last round"),
        ("check.by_hand(4, 9)", "leave out round 3"),
    ],
    "keeps_going": [
        ("check.keeps_going(lambda s, m: 1 - 0.5**s)", "one round"),
        ("check.keeps_going(lambda s, m: 0.5 ** (s * m))", "every neighbor"),
    ],
    "two_centers": [
        (f"check.two_centers(lambda c: ({SQUARES}).sum())", "nearer center"),
        (f"check.two_centers(lambda c: ({SQUARES}).min(axis=1).mean())", "the mean"),
        (f"check.two_centers(lambda c: ({SQUARES}).max(axis=1).sum())", "farther center"),
        (f"check.two_centers(lambda c: ({SQUARES}).min(axis=0).sum())", "axis=1"),
        ("check.two_centers(lambda c: abs(flippers[:, None] - c).min(axis=1).sum())", "Square"),
    ],
    "face": [
        ("check.face(0.672, 0.192)", "whole cube"),
        ("check.face(0.448, 0.448)", "no point reaches it"),
        ("check.face(0.112, 0.192)", "Start with the bound"),
        ("check.face(0.448, 0.028)", "The bound is right"),
    ],
    "lower_wins": [
        ("check.lower_wins((0, 1, 1), (0, 1, 0))", "must be lower"),
        ("check.lower_wins((0.5, 0.5, 0.5), (0, 1, 0))", "inside the basin"),
        ("check.lower_wins((0.5, 0.5, 1), (0, 1, 1))", "another hill"),
        ("check.lower_wins((0.5, 0.5, 2), (0, 1, 0))", "from 0 to 1"),
        ("check.lower_wins((0.5, 0.5), (0, 1, 0))", "three numbers"),
    ],
}

EQUIVALENTS = {
    "climber": [CLIMBER, CLIMBER.replace("return point", "return list(point)")],
    "by_hand": ["check.by_hand(np.array([4.0]), 1 + 2 * 3)"],
    "keeps_going": ["check.keeps_going(lambda s, m: ((2**s - 1) / 2**s) ** m)"],
    "two_centers": [
        "check.two_centers(lambda c: sum(min((x - c[0]) ** 2, (x - c[1]) ** 2) for x in flippers))"
    ],
    "face": ["check.face('56/125', f([1, 0, 0]))"],
    "lower_wins": [
        "check.lower_wins([0.3, 0.8, 0.75], np.array([1, 0, 0]))",
        "check.lower_wins(('1/2', '1/2', 1), (0, 1, 0))",
    ],
}
