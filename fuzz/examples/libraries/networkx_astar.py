"""A* of NetworkX as a Hullwalk subject: hullwalk farm --command 'python3 networkx_astar.py'"""

import math
from typing import Optional

import networkx  # type: ignore
from hullwalk_subject import BLOCKED, NONE, Cell, Query, Subject, centres, reached, serve


class NetworkxAstar(Subject):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.graph = networkx.grid_2d_graph(width, height)
        for x in range(width - 1):
            for y in range(height - 1):
                self.graph.add_edges_from([((x, y), (x + 1, y + 1)), ((x + 1, y), (x, y + 1))])

    def find_path(self, query: Query) -> str:
        def weight(cell: Cell, other: Cell, _attributes: object) -> Optional[float]:
            ends = [self.cost(query, cell), self.cost(query, other)]
            sides = [self.cost(query, (cell[0], other[1])), self.cost(query, (other[0], cell[1]))]
            return math.dist(cell, other) * sum(ends) / 2 if all(ends + sides) else None

        if not self.cost(query, query.start_cell):
            return BLOCKED
        # Before version 3, A* does not take a weight of None for a missing edge.
        view = networkx.subgraph_view(self.graph, filter_edge=lambda a, b: weight(a, b, None))
        try:
            cells = networkx.astar_path(view, query.start_cell, query.goal_cell, math.dist, weight)
        except networkx.NetworkXNoPath:
            return NONE
        return reached(centres(cells))


if __name__ == "__main__":
    serve(NetworkxAstar, "networkx", "moves=8 edits terrain optimal=1 size=48")
