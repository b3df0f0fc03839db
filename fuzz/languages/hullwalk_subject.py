"""Makes a Python pathfinder a Hullwalk subject. Lengths are in cells; x runs right and y down.

    class Mine(Subject):
        def find_path(self, query):
            return reached(centres(my_search(query.start_cell, query.goal_cell)))

    serve(Mine, "mine", "moves=8 edits")
"""

import math
import os
import sys
from dataclasses import dataclass, field
from typing import Iterable, Sequence

Cell = tuple[int, int]
Point = tuple[float, float]

BLOCKED = "blocked"
"""The answer if the start is no place for the unit."""
NONE = "none"
"""The answer if there is no path."""


def reached(points: Iterable[Sequence[float]]) -> str:
    """The answer with a path from the start to the goal."""
    return _with_points("reached", points)


def nearest(points: Iterable[Sequence[float]]) -> str:
    """The answer with a path that stops short, for the traits `nearest` and `partial`."""
    return _with_points("nearest", points)


def centres(cells: Iterable[Sequence[int]]) -> list[Point]:
    return [(x + 0.5, y + 0.5) for x, y in cells]


def _with_points(status: str, points: Iterable[Sequence[float]]) -> str:
    return " ".join([status, *(f"{float(x)} {float(y)}" for x, y in points)])


@dataclass
class Query:
    start: Point
    goal: Point
    radius: float = 0
    costs: dict[int, int] = field(default_factory=lambda: {0: 1, 2: 1})
    """By kind of terrain. A kind that is missing or costs 0 is shut to the unit."""
    options: dict[str, str] = field(default_factory=dict)
    """Every option as it was written, such as {"range": "1.5"}."""

    @property
    def start_cell(self) -> Cell:
        return math.floor(self.start[0]), math.floor(self.start[1])

    @property
    def goal_cell(self) -> Cell:
        return math.floor(self.goal[0]), math.floor(self.goal[1])


class Subject:
    """One world. Each scene gets a new instance, which is kept up to date with every edit."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.blocked: set[Cell] = set()
        self.kinds: dict[Cell, int] = {}
        """The terrain of the cells that have been painted. All others are of kind 0."""
        self.rects: list[list[float]] = []
        """Each as x0, y0, x1, y1."""
        self.polygons: list[list[Point]] = []
        self._broken: list[str] = []

    def find_path(self, query: Query) -> str:
        """Override this. Return reached(...), nearest(...), BLOCKED or NONE."""
        raise NotImplementedError("a subject needs find_path")

    def edited(self, keyword: str, cells: list[Cell]) -> None:
        """Override this to hear of each edit once it is made, such as "block" and its cells."""

    def is_open(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and cell not in self.blocked

    def cost(self, query: Query, cell: Cell) -> int:
        """0 if the query's unit may not enter the cell."""
        return query.costs.get(self.kinds.get(cell, 0), 0) if self.is_open(cell) else 0

    def broken(self, check: str, text: str = "") -> None:
        """Reports, with the next answer, that an invariant of your own does not hold."""
        self._broken.append(" ".join(["broken", check.replace(" ", "-"), *text.split()]))


def _edit(subject: Subject, keyword: str, numbers: list[float]) -> None:
    cells: list[Cell] = []
    if keyword in ("block", "clear", "terrain"):
        x0, y0, x1, y1 = map(int, numbers[:4])
        cells = [(x, y) for y in range(y0, y1) for x in range(x0, x1)]
    corners = list(zip(numbers[::2], numbers[1::2]))
    if keyword == "block":
        subject.blocked.update(cells)
    elif keyword == "clear":
        subject.blocked.difference_update(cells)
    elif keyword == "terrain":
        subject.kinds.update(dict.fromkeys(cells, int(numbers[4])))
    elif keyword == "rect":
        subject.rects.append(numbers)
    elif keyword == "unrect":
        subject.rects.remove(numbers)
    elif keyword == "poly":
        subject.polygons.append(corners)
    elif keyword == "unpoly":
        subject.polygons.remove(corners)
    else:
        raise ValueError(f"this module does not know the statement {keyword}")
    subject.edited(keyword, cells)


def _query(words: list[str]) -> Query:
    start_x, start_y, goal_x, goal_y = map(float, words[:4])
    options = dict(word.split("=") for word in words[4:])
    query = Query((start_x, start_y), (goal_x, goal_y), float(options.get("radius", 0)),
                  options=options)
    for pair in filter(None, options.get("costs", "").split(",")):
        kind, cost = pair.split(":")
        query.costs[int(kind)] = int(cost)
    return query


def serve(subject_class: type[Subject], name: str, traits: str = "") -> None:
    """Speaks the protocol until the input ends. What your code prints goes to standard error."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    print("subject", name, traits, file=answers, flush=True)
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "world":
            subject = subject_class(int(words[0]), int(words[1]))
        elif keyword == "path":
            answer = subject.find_path(_query(words))
            print(*subject._broken, answer, sep="\n", file=answers, flush=True)
            subject._broken.clear()
        elif keyword != "scene":
            _edit(subject, keyword, [float(word) for word in words])
