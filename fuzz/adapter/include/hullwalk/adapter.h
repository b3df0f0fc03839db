// Puts a pathfinder in C or C++ under the farm. Define `hullwalk_adapter` in one file, and give
// that to hullwalk_add_subject() in CMake. Lengths are in cells; x runs right and y down.

#ifndef HULLWALK_ADAPTER_H
#define HULLWALK_ADAPTER_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Every number is a multiple of 1/65536, so a double holds it exactly.
typedef struct HullwalkAdapterQuery {
  double start_x, start_y, goal_x, goal_y;
  /// Zero without the trait `radius`.
  double radius;
  /// With the trait `from`, where the unit came from. The start itself if that is not known.
  double from_x, from_y;
} HullwalkAdapterQuery;

typedef enum HullwalkAdapterStatus {
  HULLWALK_ADAPTER_REACHED,
  /// Only with the trait `nearest` or `partial`.
  HULLWALK_ADAPTER_NEAREST,
  /// The start is no place for the unit.
  HULLWALK_ADAPTER_BLOCKED,
  /// There is no path.
  HULLWALK_ADAPTER_NONE
} HullwalkAdapterStatus;

typedef struct HullwalkAdapterAnswer HullwalkAdapterAnswer;

/// Adds the path's next point. The first is the start.
void hullwalk_adapter_point(HullwalkAdapterAnswer* answer, double x, double y);
/// Offers a hull for checking, as `count` pairs of x and y.
void hullwalk_adapter_hull(HullwalkAdapterAnswer* answer, const double* points, int count);
/// The pathfinder gives up, whatever status it returns. This is a finding.
void hullwalk_adapter_error(HullwalkAdapterAnswer* answer, const char* text);

/// An invariant of the pathfinder's own does not hold. This is the finding `own.ID`, and the answer
/// is judged all the same. The id is one word of letters, digits, `.`, `_` and `-`; the text may be
/// null.
void hullwalk_adapter_broken(HullwalkAdapterAnswer* answer, const char* id, const char* text);

/// With the trait `terrain`: what a cell of this kind costs the query's unit, from 1 to 255, or 0
/// if it may not enter. `query` is the pointer that find_path was given, and no copy.
int hullwalk_adapter_cost(const HullwalkAdapterQuery* query, int kind);

typedef struct HullwalkAdapter {
  /// One word.
  const char* name;
  /// What it accepts and promises, such as "edits octile size=64".
  const char* traits;
  /// An open world. Each scene gets its own.
  void* (*create)(int width, int height);
  void (*destroy)(void* world);
  /// The cells lie in the world; x1 and y1 are excluded.
  void (*set_cells)(void* world, int x0, int y0, int x1, int y1, bool blocked);
  /// Null for `movers`, which are asked for no paths.
  HullwalkAdapterStatus (*find_path)(void* world, const HullwalkAdapterQuery* query,
                                     HullwalkAdapterAnswer* answer);
  /// Only with the trait `rects`. Several may be alike, and any may lie outside the world.
  void (*set_rect)(void* world, double x0, double y0, double x1, double y1, bool present);
} HullwalkAdapter;

extern const HullwalkAdapter hullwalk_adapter;

// Define each of these functions only if the adapter has its trait.

/// For `terrain`: paints cells of the world with a kind from 0 to 255. A new world is all kind 0.
/// Paint neither blocks nor clears a cell.
void hullwalk_adapter_set_terrain(void* world, int x0, int y0, int x1, int y1, int kind);
/// For `polygons`: adds or removes a convex obstacle, as `count` pairs of x and y. They run
/// clockwise, and come in the same order both times. Several may be alike or overlap, and any may
/// lie outside the world.
void hullwalk_adapter_set_polygon(void* world, const double* corners, int count, bool present);

// For `movers`, define the next six. Units are named by numbers from 0 to 99,999.

typedef enum HullwalkAdapterFormation {
  /// Without the trait `formations`, every order for several units is loose.
  HULLWALK_ADAPTER_LOOSE,
  HULLWALK_ADAPTER_LINE,
  HULLWALK_ADAPTER_COLUMN,
  HULLWALK_ADAPTER_BOX
} HullwalkAdapterFormation;

typedef enum HullwalkAdapterUnitState {
  HULLWALK_ADAPTER_MOVING,
  HULLWALK_ADAPTER_WAITING,
  /// Also for a unit that has no order.
  HULLWALK_ADAPTER_ARRIVED,
  // It has given up: there is no way, other units shut it in, or it fits nowhere.
  HULLWALK_ADAPTER_UNREACHABLE,
  HULLWALK_ADAPTER_HEMMED_IN,
  HULLWALK_ADAPTER_NO_ROOM
} HullwalkAdapterUnitState;

/// `unit` gives its start, its radius and its costs. `speed` is in cells a tick.
void hullwalk_adapter_add_unit(void* world, int number, const HullwalkAdapterQuery* unit,
                               double speed);
void hullwalk_adapter_remove_unit(void* world, int number);
void hullwalk_adapter_order(void* world, const int* units, int count, double x, double y,
                            HullwalkAdapterFormation formation);
/// A busy unit must not be moved. Only a crowd that gives way is told to be busy.
void hullwalk_adapter_stop_unit(void* world, int number, bool busy);
void hullwalk_adapter_tick(void* world);
/// Also writes where the unit is.
HullwalkAdapterUnitState hullwalk_adapter_unit_state(void* world, int number, double* x, double* y);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
