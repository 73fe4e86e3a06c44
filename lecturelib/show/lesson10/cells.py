"""From columns of text to the numbers that their author meant."""

import re

import pandas as pd

MOST_LISTED = 20  # rows or classes in a message
THOUSANDS_MARK = {None: "", ".": ",", ",": "."}  # for each decimal mark
DECIMAL_ADVICE = 'For 1,5 or 1.234,5 set decimal=",". For 1.5 or 1,234.5 set decimal=".".'

# A currency before a number, as in -$5 or R$ 5, or any short unit after it, as in 13% or 5 kg.
UNIT_BEFORE = re.compile(r"(?P<sign>[-+−]?)(?P<unit>[A-Z]{0,2}[$€£¥₹₩₽₺]) ?(?P<digits>.+)")
UNIT_AFTER = re.compile(r"(?P<sign>[-+−]?)(?P<digits>[.,]?\d.*?) ?(?P<unit>[^\d\s.,()]{1,5})")


def as_numbers(text: pd.DataFrame, decimal: str | None) -> tuple[pd.DataFrame, dict[str, str]]:
    """Return the cells as numbers, and the unit that each column's cells carried, if any."""
    if decimal not in THOUSANDS_MARK:
        raise ValueError(f'decimal must be None, "." or ",", but it is {decimal!r}.')
    digits = {}
    units = {}
    for name, column in text.items():
        parts = [split_unit(cell) for cell in column]
        digits[name] = pd.Series([number for number, _ in parts], text.index)
        _refuse_words(column, digits[name], decimal)
        units[name] = _shared_unit(column, pd.Series([unit for _, unit in parts], text.index))
    bare = pd.DataFrame(digits)
    if decimal is None:
        _refuse_doubtful_dots(bare)

    mark = decimal or "."
    grouping = re.compile(f"[^0-9eE+{mark}-]")
    return bare.map(lambda cell: float(grouping.sub("", cell).replace(mark, "."))), units


def split_unit(cell: str) -> tuple[str, str]:
    """Return a cell without its unit, and the unit.

    >>> split_unit("-$390.40"), split_unit("13 %"), split_unit("($5)"), split_unit("7")
    (('-390.40', '$'), ('13', '%'), ('-5', '$'), ('7', ''))
    """
    cell = cell.replace("−", "-")
    cell = re.sub(r"^(\D{0,4})\((.*)\)$", r"-\1\2", cell)  # accountants write -5 as (5)
    if cell.strip(" $€£¥") == "-":  # and 0 as $ -
        cell = cell.replace("-", "0")
    match = UNIT_BEFORE.fullmatch(cell) or UNIT_AFTER.fullmatch(cell)
    if match is None:
        return cell, ""
    return match["sign"] + match["digits"], match["unit"]


def _is_number(column: pd.Series, decimal: str | None) -> pd.Series:
    """Tell which cells are numbers with this decimal mark. Thousands must come in threes."""
    mark = f"[{decimal or '.'}]"
    grouped = f"[1-9][0-9]{{0,2}}(?:[{THOUSANDS_MARK[decimal]} '’][0-9]{{3}})+"
    unsigned = f"(?:[0-9]+|{grouped})(?:{mark}[0-9]*)?|{mark}[0-9]+"
    exponent = "[eE][+-]?0?[0-9]{1,2}"
    number = re.compile(f"[+-]?(?:{unsigned})(?:{exponent})?")
    return column.map(number.fullmatch).notna()


def _refuse_words(column: pd.Series, digits: pd.Series, decimal: str | None) -> None:
    """Stop if a cell is no number, and say whether the cell or the whole column is at fault."""
    wrong = ~_is_number(digits, decimal)
    if not wrong.any():
        return
    row = wrong.idxmax()
    found = f"In row {row}, column {column.name!r} has {column[row][:40]!r}"
    with_either_mark = _is_number(digits, ".") | _is_number(digits, ",")
    if with_either_mark[row]:
        raise ValueError(f"{found}, which is no number with decimal={decimal!r}. {DECIMAL_ADVICE}")
    if with_either_mark.mean() < 0.5:
        raise ValueError(f"{found}. Most of this column is text, so take it out of columns.")
    rows = ", ".join(map(str, column.index[~with_either_mark][:MOST_LISTED]))
    raise ValueError(
        f"{found}, which is no number. Rows with such a cell: {rows}. "
        "Correct or empty those cells, or add those rows to leave_out."
    )


def _shared_unit(column: pd.Series, units: pd.Series) -> str:
    """Return the unit of all the cells. Cells with different units cannot be compared."""
    usual = units.mode()[0]
    differs = units != usual
    if differs.any():
        row = differs.idxmax()
        other = (~differs).idxmax()
        raise ValueError(
            f"In row {row}, column {column.name!r} has {column[row]!r}, but in row {other} it has "
            f"{column[other]!r}. Write the whole column in one unit, or take it out of columns. "
            f"If row {row} is not a case, add it to leave_out."
        )
    return usual


def _refuse_doubtful_dots(bare: pd.DataFrame) -> None:
    """Stop if every dot in the table could also be one that groups thousands."""
    if not all(_is_number(column, ",").all() for _, column in bare.items()):
        return
    for name, column in bare.items():
        dotted = column[column.str.contains(".", regex=False)]
        if len(dotted):
            raise ValueError(
                f"In row {dotted.index[0]}, column {name!r} has {dotted.iloc[0]!r}, and that dot "
                f"may or may not group thousands. {DECIMAL_ADVICE}"
            )
