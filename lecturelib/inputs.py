"""The checks at the door: whatever a student has at hand becomes an array, or a clear error."""

from __future__ import annotations

import math
import reprlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = Iterable[Hashable]
Seed: TypeAlias = "int | np.random.Generator | None"  # quoted, to put off loading np.random

SUM_TOLERANCE = 1e-6  # wide enough for float32 rounding, too narrow for a forgotten class


def as_numbers(
    data: Any, name: str, *, ndim: int = 2, negative: bool = True, infinite: bool = False
) -> Floats:
    """Return data as a nonempty array of floats with at most ndim axes. It may be data itself.

    `negative` and `infinite` say whether such numbers are allowed.
    """
    array = _as_array(data, name)
    if array.size == 0 or array.ndim > ndim:
        wanted = "a flat list of numbers" if ndim == 1 else "a list or a table of numbers"
        raise ValueError(f"{name} must be {wanted}, and not empty, but its shape is {array.shape}.")

    if array.dtype == object:  # Fractions, nullable columns, or something that is no number
        numbers = np.reshape([to_float(entry) for entry in array.flat], array.shape)
    else:
        numbers = array.astype(float, copy=False)

    is_allowed = ~np.isnan(numbers) if infinite else np.isfinite(numbers)
    if not negative:
        is_allowed &= numbers >= 0
    if is_allowed.all():
        return numbers
    index = tuple(np.argwhere(~is_allowed)[0])
    what, advice = _fault(array[index])
    raise ValueError(
        f"{name} has {what}, {shown(array[index])}, at {_place(data, index)}. {advice}"
    )


def _as_array(data: Any, name: str) -> np.ndarray:
    """Return an array of real numbers or, failing that, of the entries just as they were given."""
    if isinstance(data, Iterator | ValuesView):
        data = list(data)
    if type(data).__name__ == "MaskedArray":
        data = data.tolist()  # A masked entry becomes None, and not the number under the mask.
    try:
        array = np.asarray(data)
    except ValueError:
        raise ValueError(_unequal_rows(data, name)) from None
    is_time = array.dtype.kind in "mM"
    if array.ndim == 0 or is_time:
        raise TypeError(f"{name} must be a list or an array of numbers, but it is {shown(data)}.")
    is_real = array.dtype.kind in "biuf"  # bool, int, unsigned int or float
    return array if is_real else np.asarray(data, dtype=object)


def _unequal_rows(rows: Any, name: str) -> str:
    shapes = [np.asarray(row, dtype=object).shape for row in rows]
    odd = next((i for i, shape in enumerate(shapes) if shape != shapes[0]), len(shapes) - 1)
    return (
        f"The rows of {name} must be equally long lists of numbers, but row 0 has shape "
        f"{shapes[0]} and row {odd} has shape {shapes[odd]}."
    )


def _fault(entry: Any) -> tuple[str, str]:
    """Say what is wrong with an entry that was refused, and what to do about it."""
    if isinstance(entry, str):
        return "text", 'Leave out names. For a decimal comma, read with decimal=",".'
    if np.ndim(entry) == 0 and _is_missing(entry):
        return "a missing value", "Drop it or fill it in."
    if math.isfinite(to_float(entry)):
        return "a negative number", "Each must be 0 or more."
    return "something that is not a finite number", "Drop it or correct it."


def _place(data: Any, index: tuple[int, ...]) -> str:
    if len(index) == 1:
        return f"position {index[0]}"
    row, column = index
    label = data.columns[column] if hasattr(data, "columns") else column
    return f"row {row}, column {shown(label)}"


def as_points(data: Any, name: str = "points") -> Floats:
    """Return an (n, d) array with one point in each row; a flat list is n points with d = 1."""
    array = as_numbers(data, name)
    size = max(array.max(), -array.min())
    if size > 1e100 or 0 < size < 1e-100:  # Squares of such numbers could leave a float's range.
        raise ValueError(f"{name} reaches {size:g}, outside 1e-100 to 1e100. Use another unit.")
    return array.reshape(len(array), -1)


def as_labels(labels: Any, name: str) -> tuple[Integers, Sequence[Any]]:
    """Return (codes, names) with labels[i] == names[codes[i]]. Some names may go unused."""
    column = _as_column(labels, name)
    array = column.to_numpy() if hasattr(column, "to_numpy") else column
    if type(array) is np.ndarray and array.dtype.kind == "i":
        integers = array.astype(np.intp, copy=False)
        low = int(integers.min())
        high = int(integers.max())
        if high - low <= len(integers):  # Integers this close together can be their own codes.
            codes = integers - low if low else integers
            return codes, range(low, high + 1)

    codes, names = _number_the_labels(column, name)
    _refuse_missing_labels(codes, names, name)
    return _sorted_by_name(codes, names)


def _as_column(labels: Any, name: str) -> Any:
    if isinstance(labels, Mapping | Set) or not isinstance(labels, Iterable):
        raise TypeError(f"{name} must be a list with one label a point, not {shown(labels)}.")
    column: Any = labels if hasattr(labels, "shape") else list(labels)
    shape = (len(column),) if isinstance(column, list) else column.shape
    if len(shape) != 1 or shape == (0,):
        raise ValueError(f"{name} must be one column, and not empty, but its shape is {shape}.")
    return column


def _number_the_labels(column: Any, name: str) -> tuple[Integers, list]:
    """Return (codes, names), with the names in the order of their first appearance."""
    labels = column.tolist() if hasattr(column, "tolist") else column
    code_of: dict[Any, int] = defaultdict(count().__next__)  # A new label gets the next number.
    try:
        codes = np.fromiter(map(code_of.__getitem__, labels), np.intp, len(labels))
    except TypeError:
        raise TypeError(f"{name} must hold one label a point, but it is {shown(labels)}.") from None
    return codes, list(code_of)


def _refuse_missing_labels(codes: Integers, names: list, name: str) -> None:
    for code, label in enumerate(names):
        is_infinite = isinstance(label, float | np.floating) and math.isinf(label)
        if is_infinite or _is_missing(label):
            raise ValueError(
                f"{name} has a missing value, {shown(label)}, at position "
                f"{(codes == code).argmax()}. Drop that point or give it a label."
            )


def _sorted_by_name(codes: Integers, names: list) -> tuple[Integers, list]:
    try:
        order = sorted(range(len(names)), key=names.__getitem__)
    except TypeError:  # Labels of mixed types, such as 1 and "a", have no order.
        return codes, names
    new_codes = np.argsort(order)
    return new_codes[codes], [names[code] for code in order]


def as_number(value: Any, name: str) -> float:
    """Return one finite number as a float."""
    number = to_float(value)
    if not math.isfinite(number) or isinstance(value, bool):
        raise ValueError(f"{name} must be a finite number, but it is {shown(value)}.")
    return number


def as_whole_number(value: Any, name: str, *, minimum: int = 1) -> int:
    """Return a whole number that is at least minimum as an int; 3.0 counts as 3."""
    if not as_number(value, name).is_integer() or value < minimum:
        raise ValueError(f"{name} must be a whole number from {minimum} up, not {shown(value)}.")
    return int(value)


def as_generator(seed: Seed) -> np.random.Generator:
    """Return the random generator that seed stands for, leaving NumPy's global one alone."""
    if not (seed is None or isinstance(seed, np.random.Generator)):
        seed = as_whole_number(seed, "seed", minimum=0)
    return np.random.default_rng(seed)


def as_exponent(p: float) -> float:
    """Return p as a float, or say why it cannot be the exponent."""
    if not 1 <= as_number(p, "p") <= 1e6:
        raise ValueError(
            f"p must be 1 or more and at most 1,000,000, but it is {p}. Below 1, µ^p is not "
            "increasing and convex, so the membership formula finds no minimum. Try p=2."
        )
    return float(p)


def column_names(data: Any) -> list:
    """Return the names of the columns of a pandas frame, or of a list of its rows."""
    if isinstance(data, list) and data and _is_pandas(data[0]):
        return list(data[0].index)
    return list(getattr(data, "columns", []))


def as_points_like(data: Any, name: str, expected: list) -> Floats:
    """Return as_points(data), unless its columns disagree with the expected ones."""
    found = column_names(data)
    if _columns_disagree(found, expected):
        raise ValueError(f"{name} has the columns {found}, but the clustered ones are {expected}.")
    return as_points(data, name)


def _columns_disagree(found: list, expected: list) -> bool:
    """Tell whether these are the same columns in another order, or are named by other words."""
    if not found or not expected or found == expected:
        return False
    are_words = all(isinstance(column, str) for column in found + expected)
    return are_words or set(found) == set(expected)


def refuse_other_order(first: Any, second: Any) -> None:
    """Raise an error if two pandas objects hold the same rows in different orders."""
    if not (_is_pandas(first) and _is_pandas(second)):
        return
    a = first.index
    b = second.index
    if len(a) == len(b) and not a.equals(b) and set(a) == set(b):
        raise ValueError(
            "Rows are matched by position, but these have one index in two orders: "
            f"{shown(list(a))} and {shown(list(b))}. Call .sort_index() on both to match "
            "them by index, or .to_numpy() to match them by position."
        )


def _is_pandas(value: Any) -> bool:
    return hasattr(value, "iloc")  # isinstance would need pandas to be loaded.


def to_float(value: Any) -> float:
    """Return float(value), or NaN for what is not one real number. Text is never read as one."""
    is_array = getattr(value, "ndim", 0) > 0
    if is_array or isinstance(value, str | bytes | np.complexfloating):
        return math.nan
    try:
        return float(value)
    except (OverflowError, TypeError, ValueError):
        return math.nan


def shown(value: Any) -> str:
    """Return value as an error message shows it: short, and without NumPy's type names."""
    return reprlib.repr(value.tolist() if isinstance(value, np.generic | np.ndarray) else value)


def _is_missing(value: Any) -> bool:
    """Tell whether value marks a gap: None, NaN, NaT or pandas' NA."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pd.NA is neither equal nor unequal to itself
        return True
