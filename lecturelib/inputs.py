"""The checks at the door: whatever a student has at hand becomes an array, or a clear error."""

from __future__ import annotations

import math
import reprlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from contextlib import suppress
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
    """Return data as a nonempty array of floats with at most ndim axes. It may be data itself."""
    data = list(data) if isinstance(data, Iterator | ValuesView) else data
    if type(data).__name__ == "MaskedArray":
        data = data.tolist()  # a masked entry becomes None, not the number under the mask
    try:
        array = np.asarray(data)
    except ValueError:
        shapes = [np.asarray(row, dtype=object).shape for row in data]
        odd = next((i for i, shape in enumerate(shapes) if shape != shapes[0]), len(shapes) - 1)
        raise ValueError(
            f"The rows of {name} must be equally long lists of numbers, but row 0 has shape "
            f"{shapes[0]} and row {odd} has shape {shapes[odd]}."
        ) from None
    if array.ndim == 0 or array.dtype.kind in "mM":
        raise TypeError(f"{name} must be a list or an array of numbers, but it is {shown(data)}.")
    if array.size == 0 or array.ndim > ndim:
        wanted = "a flat list of numbers" if ndim == 1 else "a list or a table of numbers"
        raise ValueError(f"{name} must be {wanted}, and not empty, but its shape is {array.shape}.")
    if array.dtype.kind in "biuf":
        numbers = array.astype(float, copy=False)
    else:  # Fractions, nullable columns, or something that is no number
        array = np.asarray(data, dtype=object)
        numbers = np.reshape([to_float(entry) for entry in array.flat], array.shape)
    fit = ~np.isnan(numbers) if infinite else np.isfinite(numbers)
    if (fit := fit if negative else fit & (numbers >= 0)).all():
        return numbers

    index = tuple(np.argwhere(~fit)[0])
    entry, place = array[index], f"position {index[0]}"
    if array.ndim == 2:
        column = data.columns[index[1]] if hasattr(data, "columns") else index[1]
        place = f"row {index[0]}, column {shown(column)}"
    what, advice = "something that is not a finite number", "Drop it or correct it."
    if isinstance(entry, str):
        what, advice = "text", 'Leave out names. For a decimal comma, read with decimal=",".'
    elif np.ndim(entry) == 0 and _is_missing(entry):
        what, advice = "a missing value", "Drop it or fill it in."
    elif np.isfinite(numbers[index]):
        what, advice = "a negative number", "Each must be 0 or more."
    raise ValueError(f"{name} has {what}, {shown(entry)}, at {place}. {advice}")


def as_points(data: Any, name: str = "points") -> Floats:
    """Return an (n, d) array with one point in each row; a flat list is n points with d = 1."""
    array = as_numbers(data, name)
    if (size := max(array.max(), -array.min())) > 1e100 or 0 < size < 1e-100:
        raise ValueError(f"{name} reaches {size:g}, outside 1e-100 to 1e100. Use another unit.")
    return array.reshape(len(array), -1)


def as_labels(labels: Any, name: str) -> tuple[Integers, Sequence[Any]]:
    """Return (codes, names) with labels[i] == names[codes[i]]. Some names may go unused."""
    if isinstance(labels, Mapping | Set) or not isinstance(labels, Iterable):
        raise TypeError(f"{name} must be a list with one label a point, not {shown(labels)}.")
    labels = labels if hasattr(labels, "shape") else list(labels)
    if len(shape := getattr(labels, "shape", (len(labels),))) != 1 or shape == (0,):
        raise ValueError(f"{name} must be one column, and not empty, but its shape is {shape}.")
    whole: Any = labels.to_numpy() if hasattr(labels, "to_numpy") else labels
    if type(whole) is np.ndarray and whole.dtype.kind == "i":
        whole = whole.astype(np.intp, copy=False)
        low, high = int(whole.min()), int(whole.max())
        if high - low <= len(whole):  # integers this close together are their own codes
            return whole - low if low else whole, range(low, high + 1)

    labels = labels.tolist() if hasattr(labels, "tolist") else labels
    code_of: dict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(code_of.__getitem__, labels), np.intp, len(labels))
    except TypeError:
        raise TypeError(f"{name} must hold one label a point, but it is {shown(labels)}.") from None
    for label, code in code_of.items():
        if _is_missing(label) or (isinstance(label, float | np.floating) and math.isinf(label)):
            raise ValueError(
                f"{name} has a missing value, {shown(label)}, at position "
                f"{(codes == code).argmax()}. Drop that point or give it a label."
            )
    names = list(code_of)
    with suppress(TypeError):  # labels of mixed types stay in their order of appearance
        names = sorted(names)
    return np.argsort([code_of[label] for label in names])[codes], names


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
    first: Any = data[0] if isinstance(data, list) and data else None
    return list(first.index if hasattr(first, "iloc") else getattr(data, "columns", []))


def as_points_like(data: Any, name: str, expected: list) -> Floats:
    """Return as_points(data), unless its columns are out of order or named by other words."""
    found = column_names(data)
    named = found and expected and all(isinstance(column, str) for column in found + expected)
    if found != expected and (named or set(found) == set(expected)):
        raise ValueError(f"{name} has the columns {found}, but the clustered ones are {expected}.")
    return as_points(data, name)


def refuse_other_order(first: Any, second: Any) -> None:
    """Raise an error if two pandas objects hold the same rows in different orders."""
    if hasattr(first, "iloc") and hasattr(second, "iloc"):
        a, b = first.index, second.index
        if len(a) == len(b) and not a.equals(b) and set(a) == set(b):
            raise ValueError(
                "Rows are matched by position, but these have one index in two orders: "
                f"{shown(list(a))} and {shown(list(b))}. Call .sort_index() on both to match "
                "them by index, or .to_numpy() to match them by position."
            )


def to_float(value: Any) -> float:
    """Return float(value), or NaN for what is not one real number. Text is never read as one."""
    if not isinstance(value, str | bytes | np.complexfloating) and getattr(value, "ndim", 0) == 0:
        with suppress(OverflowError, TypeError, ValueError):
            return float(value)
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
