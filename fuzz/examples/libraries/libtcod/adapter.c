// The two pathfinders of libtcod as Hullwalk subjects. Its callback gives the cost of each step,
// and this one forbids cutting corners.

#include <hullwalk/adapter.h>
#include <libtcod/path.h>
#include <stdlib.h>

typedef struct Cell {
  bool is_blocked;
  int kind;
} Cell;

typedef struct Map {
  int width, height;
  const HullwalkAdapterQuery* query;
  Cell cells[];
} Map;

static void* create(int width, int height) {
  Map* map = calloc(1, sizeof(Map) + sizeof(Cell) * (size_t)width * (size_t)height);
  map->width = width;
  map->height = height;
  return map;
}

static Cell* cell_at(Map* map, int x, int y) { return &map->cells[y * map->width + x]; }

static void set_cells(void* world, int x0, int y0, int x1, int y1, bool blocked) {
  for (int y = y0; y < y1; ++y) {
    for (int x = x0; x < x1; ++x) cell_at(world, x, y)->is_blocked = blocked;
  }
}

void hullwalk_adapter_set_terrain(void* world, int x0, int y0, int x1, int y1, int kind) {
  for (int y = y0; y < y1; ++y) {
    for (int x = x0; x < x1; ++x) cell_at(world, x, y)->kind = kind;
  }
}

static int cost_at(Map* map, int x, int y) {
  const Cell* cell = cell_at(map, x, y);
  return cell->is_blocked ? 0 : hullwalk_adapter_cost(map->query, cell->kind);
}

static float cost_of_step(int from_x, int from_y, int x, int y, void* world) {
  const bool is_diagonal = from_x != x && from_y != y;
  if (is_diagonal && (cost_at(world, from_x, y) == 0 || cost_at(world, x, from_y) == 0)) return 0;
  return (float)cost_at(world, x, y);
}

#ifdef DIJKSTRA
static bool add_steps(Map* map, int x, int y, int goal_x, int goal_y,
                      HullwalkAdapterAnswer* answer) {
  TCOD_dijkstra_t search =
      TCOD_dijkstra_new_using_function(map->width, map->height, cost_of_step, map, 1.5F);
  TCOD_dijkstra_compute(search, x, y);
  const bool is_found = TCOD_dijkstra_path_set(search, goal_x, goal_y);
  while (is_found && TCOD_dijkstra_path_walk(search, &x, &y))
    hullwalk_adapter_point(answer, x + 0.5, y + 0.5);
  TCOD_dijkstra_delete(search);
  return is_found;
}
#else
static bool add_steps(Map* map, int x, int y, int goal_x, int goal_y,
                      HullwalkAdapterAnswer* answer) {
  TCOD_path_t search =
      TCOD_path_new_using_function(map->width, map->height, cost_of_step, map, 1.5F);
  const bool is_found = TCOD_path_compute(search, x, y, goal_x, goal_y);
  for (int i = 0; is_found && i < TCOD_path_size(search); ++i) {
    TCOD_path_get(search, i, &x, &y);
    hullwalk_adapter_point(answer, x + 0.5, y + 0.5);
  }
  TCOD_path_delete(search);
  return is_found;
}
#endif

static HullwalkAdapterStatus find_path(void* world, const HullwalkAdapterQuery* query,
                                       HullwalkAdapterAnswer* answer) {
  Map* map = world;
  map->query = query;
  if (cost_at(map, (int)query->start_x, (int)query->start_y) == 0) return HULLWALK_ADAPTER_BLOCKED;
  hullwalk_adapter_point(answer, query->start_x, query->start_y);
  return add_steps(map, (int)query->start_x, (int)query->start_y, (int)query->goal_x,
                   (int)query->goal_y, answer)
             ? HULLWALK_ADAPTER_REACHED
             : HULLWALK_ADAPTER_NONE;
}

const HullwalkAdapter hullwalk_adapter = {
#ifdef DIJKSTRA
    .name = "libtcod-dijkstra",
#else
    .name = "libtcod-astar",
#endif
    .traits = "moves=8 diagonal=1.5 price=entered edits terrain optimal=1 size=96",
    .create = create,
    .destroy = free,
    .set_cells = set_cells,
    .find_path = find_path};
