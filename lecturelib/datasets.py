"""Small real data sets that ship with the course. Each call returns a fresh copy."""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .inputs import Floats

FOLDER = Path(__file__).parent / "data"


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """Measurements with one point in each row, and the known class of each point."""

    points: Floats
    feature_names: list[str]
    classes: NDArray[np.str_]
    credit: str

    def __repr__(self) -> str:
        names, counts = np.unique(self.classes, return_counts=True)
        classes = ", ".join(f"{name} ({count})" for name, count in zip(names, counts, strict=True))
        return (
            f"{len(self.points)} points\nfeatures: {', '.join(self.feature_names)}\n"
            f"classes: {classes}\ncredit: {self.credit}"
        )


@dataclass(frozen=True, repr=False, eq=False)
class Penguins(Dataset):
    """The penguins, with each bird's island and sex ("female", "male" or "unknown")."""

    islands: NDArray[np.str_]
    sexes: NDArray[np.str_]


@dataclass(frozen=True)
class Text:
    """A text and its credit."""

    text: str = field(repr=False)
    credit: str


@dataclass(frozen=True, eq=False)
class Photograph:
    """A (height, width, 3) image of red, green and blue from 0 to 255, and its pixels as points."""

    image: NDArray[np.uint8] = field(repr=False)
    points: Floats = field(repr=False)
    credit: str


def penguins() -> Penguins:
    """Return four measurements of 342 penguins of three species from the Palmer Archipelago.

    Two of the original 344 birds have no measurements and are left out.
    """
    points, names, (species, islands, sexes) = _read("penguins.csv", features=4)
    credit = "Palmer penguins: Gorman, Williams and Fraser (2014), Palmer Station LTER. CC0."
    return Penguins(points, names, species, credit, islands, sexes)


def iris() -> Dataset:
    """Return four measurements of 150 irises of three species, as in R and scikit-learn."""
    points, names, (species,) = _read("iris.csv", features=4)
    credit = "Iris: R. A. Fisher (1936), UCI Machine Learning Repository. CC BY 4.0."
    return Dataset(points, names, species, credit)


def wine() -> Dataset:
    """Return 13 chemical measurements of 178 wines of three cultivars. The source has no units."""
    points, names, (cultivars,) = _read("wine.csv", features=13)
    credit = "Wine: M. Forina and others, UCI Machine Learning Repository. CC BY 4.0."
    return Dataset(points, names, cultivars, credit)


def declaration() -> Text:
    """Return the US Declaration of Independence, without its heading and signatures."""
    text = (FOLDER / "declaration.txt").read_text(encoding="utf-8")
    return Text(text, "The US Declaration of Independence (1776). Public domain.")


def coffee() -> Photograph:
    """Return a photograph of a cup of coffee, reduced to 240 × 160 pixels."""
    credit = "Coffee cup: Rachel Michetti, courtesy of Pikolo Espresso Bar. CC0."
    image = np.load(FOLDER / "coffee.npy")
    return Photograph(image, image.reshape(-1, 3).astype(float), credit)


def _read(file: str, features: int) -> tuple[Floats, list[str], list[Any]]:
    """Return a file's measured rows as points, their column names, and the columns of labels."""
    lines = (FOLDER / file).read_text(encoding="utf-8").splitlines()
    heading, *rows = csv.reader(lines)
    rows = [row for row in rows if all(row[:features])]
    points = np.array([row[:features] for row in rows], dtype=float)
    columns = list(zip(*rows, strict=True))
    labels = [np.array(column) for column in columns[features:]]
    return points, heading[:features], labels
