"""The variables of the proofs, their ranges, and whether a formula stays within a range.

SymPy decides some signs by rounding, and takes ln(1 + 10⁻¹²) + ln(1 + 2·10⁻¹²) for 0. It also
takes (2m + 2)²/6 for a whole number. So we answer both questions from a formula's form, and use an
exp and a log of our own, which SymPy cannot evaluate.
"""

from enum import StrEnum
from functools import reduce

import sympy as sp

from lecturelib.symbolic import mu

mu1, mu2, c = sp.symbols("mu1 mu2 c", positive=True)
v1, v2 = sp.symbols("v1 v2", positive=True)
s, t = sp.symbols("s t", nonnegative=True)
m = sp.Symbol("m", integer=True, nonnegative=True)
n = sp.Symbol("n", integer=True, positive=True)
f = sp.Function("f", positive=True)

# The converse is about any power Kµ^q and any factor a. These letters have nothing to do with f.
K, a = sp.symbols("K a", positive=True)
q = sp.Symbol("q", real=True)


class Range(StrEnum):
    """The values that a variable may take."""

    UNIT = "(0, 1]"
    POSITIVE = "(0, ∞)"
    NONNEGATIVE = "[0, ∞)"
    REAL = "(−∞, ∞)"
    FROM_0 = "{0, 1, 2, …}"
    FROM_1 = "{1, 2, 3, …}"


RANGES = {
    mu: Range.UNIT,
    mu1: Range.UNIT,
    mu2: Range.UNIT,
    c: Range.UNIT,
    v1: Range.POSITIVE,
    v2: Range.POSITIVE,
    s: Range.NONNEGATIVE,
    t: Range.NONNEGATIVE,
    m: Range.FROM_0,
    n: Range.FROM_1,
    K: Range.POSITIVE,
    a: Range.POSITIVE,
    q: Range.REAL,
}

# The ranges of whole numbers, and where each begins.
FIRST = {Range.FROM_0: 0, Range.FROM_1: 1}

Signs = frozenset[int]
ABOVE_0 = frozenset({1})
AT_LEAST_0 = frozenset({0, 1})
AT_MOST_0 = frozenset({-1, 0})
ANY_SIGN = frozenset({-1, 0, 1})

SIGNS = {
    Range.UNIT: ABOVE_0,
    Range.POSITIVE: ABOVE_0,
    Range.NONNEGATIVE: AT_LEAST_0,
    Range.REAL: ANY_SIGN,
    Range.FROM_0: AT_LEAST_0,
    Range.FROM_1: ABOVE_0,
}

# A sum with any other power in it is not multiplied out to find its sign, which would be slow.
LOW_POWERS = range(-6, 7)

# gap(x) is a number, 0 or more, that says how far x is from 1. See `_with_gaps`.
gap = sp.Function("gap")


class exp(sp.Function):
    """The exponential. `sp.expand` turns it into a product, with a factor for each term."""

    is_number = False
    is_positive = True

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return self

    def _eval_expand_log(self, **hints: object) -> sp.Expr:
        product = sp.S.One
        for term in sp.Add.make_args(self.args[0]):
            multiple, x = term.as_coeff_Mul()
            base = x.args[0] if x.func == log else exp(x)
            product *= base**multiple
        return product


class log(sp.Function):
    """The logarithm of a positive formula. `sp.expand` splits a fraction into its primes."""

    is_number = False
    is_real = True

    @classmethod
    def eval(cls, x: sp.Expr) -> sp.Expr | None:
        """A simpler form of ln x, or None to leave it as it is."""
        if x == 1:
            return sp.S.Zero
        if x.func == exp:
            return x.args[0]
        if x.is_Mul or x.is_Pow:
            powers = [factor.as_base_exp() for factor in sp.Mul.make_args(x)]
            if all(signs(base) == ABOVE_0 for base, _ in powers):
                return sum(exponent * log(base) for base, exponent in powers)
        return None

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return 1 / self.args[0]

    def _eval_expand_log(self, **hints: object) -> sp.Expr:
        [x] = self.args
        if not x.is_Rational:
            return self
        powers = sp.factorrat(x, limit=1000)
        return sum(exponent * log(prime) for prime, exponent in powers.items())


def within(x: sp.Expr, where: Range) -> bool:
    """Whether x surely lies in the range, for all values of its variables."""
    if not signs(x) <= SIGNS[where]:
        return False
    if where in FIRST:
        return _is_whole(x)
    if where == Range.UNIT:
        return signs(log(x)) <= AT_MOST_0 or signs(x - 1) <= AT_MOST_0
    return True


def _is_whole(x: sp.Expr) -> bool:
    """Whether x is made of integers, m and n with no division."""
    if x.is_Add or x.is_Mul:
        return all(_is_whole(part) for part in x.args)
    if x.is_Pow:
        return x.exp.is_Integer and x.exp > 0 and _is_whole(x.base)
    return x.is_Integer or RANGES.get(x) in FIRST


@sp.cacheit
def signs(x: sp.Expr) -> Signs:
    """Which of −1, 0 and 1 the sign of x might be. The set may be too large, never too small."""
    if x.is_Rational:
        return frozenset({int(sp.sign(x))})
    if x in RANGES:
        return SIGNS[RANGES[x]]
    if x.is_Add:
        return _signs_of_sum(x)
    if x.is_Mul:
        return reduce(_times, map(signs, x.args))
    if x.is_Pow:
        return _signs_of_power(x)
    if x.func == log:
        return signs(x.args[0] - 1)
    return {exp: ABOVE_0, f: ABOVE_0, gap: AT_LEAST_0}.get(x.func, ANY_SIGN)


def _times(first: Signs, second: Signs) -> Signs:
    return frozenset(x * y for x in first for y in second)


def _plus(first: Signs, second: Signs) -> Signs:
    might_be_opposite = -1 in _times(first, second)
    if might_be_opposite:
        return ANY_SIGN
    return frozenset(x or y for x in first for y in second)


def _signs_of_power(x: sp.Pow) -> Signs:
    if signs(x.base) == ABOVE_0:
        return ABOVE_0
    if not x.exp.is_Integer:
        return ANY_SIGN
    return frozenset(sign ** abs(int(x.exp)) for sign in signs(x.base))


def _signs_of_sum(x: sp.Add) -> Signs:
    """Go term by term. If that leaves doubt, write the sum as one fraction and multiply out."""
    found = _term_by_term(x)
    is_short = all(power.exp in LOW_POWERS for power in x.atoms(sp.Pow))
    if len(found) == 1 or not is_short:
        return found
    top, bottom = _with_gaps(x).as_numer_denom()
    top_signs = _term_by_term(sp.expand(top, log=False))
    bottom_signs = _term_by_term(sp.expand(bottom, log=False))
    return found & _times(top_signs, bottom_signs)


def _term_by_term(x: sp.Expr) -> Signs:
    return reduce(_plus, map(signs, sp.Add.make_args(x)))


def _with_gaps(x: sp.Expr) -> sp.Expr:
    """Write each part of x that is at most 1 as 1/(1 + gap), and n as 1 + gap.

    Then a bound shows as a sign. For example, 1 − µ becomes gap/(1 + gap), which is not negative.
    """
    if x.is_Add or x.is_Mul or x.is_Pow:
        return x.func(*map(_with_gaps, x.args))
    if RANGES.get(x) == Range.FROM_1:
        return 1 + gap(x)
    if RANGES.get(x) == Range.UNIT:
        return 1 / (1 + gap(x))
    if x.func == exp and signs(x.args[0]) <= AT_MOST_0:
        return 1 / (1 + gap(x))
    return x
