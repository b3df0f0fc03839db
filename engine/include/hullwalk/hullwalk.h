// Hullwalk for C, and for any language that can call C. Link the shared library `hullwalk`.
//
// - A call that can fail returns HULLWALK_OK or an error code. A refused call changes nothing, not
//   even its outputs.
// - Every such call returns HULLWALK_ERROR_NULL_POINTER if a pointer that it needs is null. The
//   comments below list the other errors, without the prefix HULLWALK_ERROR_.
// - A zeroed struct holds the defaults. A pointer to options, rules or resources may be null, and
//   so may an array of no elements.
// - Any number of threads may query a world while none edits it. Use every other object from one
//   thread at a time.
// - Each object keeps its world alive, so objects may be destroyed in any order.
// - A callback must not call the library. Its `context` is yours, and is passed through unchanged.

#ifndef HULLWALK_HULLWALK_H
#define HULLWALK_HULLWALK_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(HULLWALK_BUILDING_C_API)
#define HULLWALK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HULLWALK_API __attribute__((visibility("default")))
#else
#define HULLWALK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The result of a call: HULLWALK_OK, which is zero, or the reason why the call was refused.
typedef int32_t HullwalkError;
enum {
  HULLWALK_OK,
  /// A side of the world is not from 1 to 4096 cells.
  HULLWALK_ERROR_BAD_WORLD_SIZE,
  /// A coordinate is not from -4096 to 8192 cells.
  HULLWALK_ERROR_COORDINATE_OUT_OF_RANGE,
  /// A query's radius is not from 0 to 64 cells.
  HULLWALK_ERROR_RADIUS_OUT_OF_RANGE,
  /// A search margin is negative, or above 4096 cells.
  HULLWALK_ERROR_MARGIN_OUT_OF_RANGE,
  /// A rectangle does not have x0 < x1 and y0 < y1.
  HULLWALK_ERROR_EMPTY_RECTANGLE,
  /// An id, a ticket or a class names nothing, or no longer does.
  HULLWALK_ERROR_STALE_ID,
  /// The engine found its own result wrong. See HullwalkOnFailure.
  HULLWALK_ERROR_SELF_CHECK_FAILED,
  /// A query's `range` is not from 0 to 4096 cells.
  HULLWALK_ERROR_RANGE_OUT_OF_RANGE,
  /// The world has 1024 movement classes already.
  HULLWALK_ERROR_TOO_MANY_CLASSES,
  /// A unit's radius is negative, or above 8 cells.
  HULLWALK_ERROR_UNIT_RADIUS_OUT_OF_RANGE,
  /// A unit's speed is not from 1/256 to 4 cells per tick.
  HULLWALK_ERROR_SPEED_OUT_OF_RANGE,
  /// A crowd, or one command, would have more than 100,000 units.
  HULLWALK_ERROR_TOO_MANY_UNITS,
  /// A saved crowd or world is cut short or corrupt.
  HULLWALK_ERROR_DAMAGED_SAVE,
  /// A save comes from a newer version of the library.
  HULLWALK_ERROR_NEWER_SAVE,
  /// A saved crowd does not fit this world's size or classes.
  HULLWALK_ERROR_SAVE_OF_ANOTHER_WORLD,
  /// A turn rate or an acceleration is below 0 or above 4.
  HULLWALK_ERROR_TURN_OUT_OF_RANGE,
  /// A unit was told to chase itself.
  HULLWALK_ERROR_CHASES_ITSELF,
  /// A pointer that the call needs is null.
  HULLWALK_ERROR_NULL_POINTER = 100,
  /// A choice, such as a planner or a formation, or a count or a spacing is out of range.
  HULLWALK_ERROR_BAD_CHOICE,
  /// The system is out of memory or threads. This is the one error that may leave a change half
  /// made, so destroy the world and everything that uses it.
  HULLWALK_ERROR_OUT_OF_RESOURCES
};

/// Returns the library's version, such as "0.1.0". Do not free the text.
HULLWALK_API const char* hullwalk_version(void);

/// Returns an English sentence for an error, for logs. Do not free the text.
HULLWALK_API const char* hullwalk_describe(HullwalkError error);

// ---- Geometry

/// A length or a coordinate as a 16.16 fixed-point number: a count of 1/65536 cell. It takes the
/// place of floats, so that every machine computes the same results.
typedef int32_t HullwalkFixed;

/// One cell as a HullwalkFixed. Divide by it to convert to cells.
#define HULLWALK_CELL 65536

/// Converts cells to fixed point, rounding to the nearest, ties to even. NaN, or a number that does
/// not fit, becomes a value that every call refuses.
HULLWALK_API HullwalkFixed hullwalk_fixed(double cells);

/// A position. The origin is the world's top left corner; x runs right and y runs down.
typedef struct HullwalkPoint {
  HullwalkFixed x, y;
} HullwalkPoint;

/// An axis-aligned rectangle, from top left (x0, y0) to bottom right (x1, y1).
typedef struct HullwalkRect {
  HullwalkFixed x0, y0, x1, y1;
} HullwalkRect;

/// A block of whole cells. Column x1 and row y1 are excluded.
/// For example, {3, 5, 4, 6} is the one cell (3, 5).
typedef struct HullwalkCells {
  int32_t x0, y0, x1, y1;
} HullwalkCells;

/// A handle to a free rectangle, valid until that is removed. A zeroed handle is never valid.
typedef struct HullwalkRectId {
  uint32_t slot, generation;
} HullwalkRectId;

/// A handle to a request in a queue, valid until that is delivered or cancelled. A zeroed handle is
/// never valid.
typedef struct HullwalkTicket {
  uint32_t slot, generation;
} HullwalkTicket;

/// A handle to a unit of a crowd, valid until that is removed. A zeroed handle is never valid.
typedef struct HullwalkUnitId {
  uint32_t slot, generation;
} HullwalkUnitId;

/// A movement class from hullwalk_world_add_class(). Class 0 exists in every world, and crosses
/// land and landings.
typedef uint32_t HullwalkClass;

// ---- Worlds

/// A grid of cells, and the obstacles on it: blocked cells, impassable terrain, free rectangles and
/// everything outside the grid.
typedef struct HullwalkWorld HullwalkWorld;

/// The built-in kinds of terrain.
enum {
  /// The kind of terrain that every cell has at first.
  HULLWALK_LAND,
  /// The kind that class 0 cannot cross.
  HULLWALK_WATER,
  /// A shore, where a passenger and a transport can meet.
  HULLWALK_LANDING,
  /// The number of kinds. Those from 3 up are the game's to define, such as roads or doors.
  HULLWALK_TERRAIN_KINDS = 256
};

/// Creates a world of open land, with sides from 1 to 4096 cells. Errors: BAD_WORLD_SIZE.
HULLWALK_API HullwalkError hullwalk_world_create(int32_t width, int32_t height,
                                                 HullwalkWorld** world);

/// Releases a world. Like every `destroy` function, it does nothing if the pointer is null.
HULLWALK_API void hullwalk_world_destroy(HullwalkWorld* world);

/// Gets the world's size in cells.
HULLWALK_API HullwalkError hullwalk_world_size(const HullwalkWorld* world, int32_t* width,
                                               int32_t* height);

/// Gets whether a cell is blocked, and its kind of terrain. A cell outside the world is blocked
/// land.
HULLWALK_API HullwalkError hullwalk_world_cell(const HullwalkWorld* world, int32_t x, int32_t y,
                                               bool* is_blocked, int32_t* terrain);

/// Blocks cells for all units, ignoring any that are outside the world. Errors: EMPTY_RECTANGLE.
HULLWALK_API HullwalkError hullwalk_world_block(HullwalkWorld* world, HullwalkCells cells);

/// Unblocks cells, which keep their kind of terrain. Errors: EMPTY_RECTANGLE.
HULLWALK_API HullwalkError hullwalk_world_clear(HullwalkWorld* world, HullwalkCells cells);

/// Sets the kind of terrain of cells, from 0 to 255. Errors: EMPTY_RECTANGLE, BAD_CHOICE.
HULLWALK_API HullwalkError hullwalk_world_paint(HullwalkWorld* world, HullwalkCells cells,
                                                int32_t terrain);

/// Adds a free rectangle: an obstacle that need not line up with the cells, such as a standing
/// unit.
/// Errors: COORDINATE_OUT_OF_RANGE, EMPTY_RECTANGLE.
HULLWALK_API HullwalkError hullwalk_world_add_rect(HullwalkWorld* world, HullwalkRect rect,
                                                   HullwalkRectId* id);

/// Removes a free rectangle. Errors: STALE_ID.
HULLWALK_API HullwalkError hullwalk_world_remove_rect(HullwalkWorld* world, HullwalkRectId id);

/// Registers a movement class. `costs` holds the cost of crossing one cell for the first `count`
/// kinds of terrain. The other kinds, and those that cost 0, are impassable. Equal costs give the
/// same class again. This counts as an edit.
/// Errors: TOO_MANY_CLASSES, and BAD_CHOICE if `count` is above 256.
HULLWALK_API HullwalkError hullwalk_world_add_class(HullwalkWorld* world, const uint8_t* costs,
                                                    size_t count, HullwalkClass* movement);

/// The same for a class whose units are also slowed in a crowd: their speed is divided by the cost
/// of the cell under their centre.
HULLWALK_API HullwalkError hullwalk_world_add_slowing_class(HullwalkWorld* world,
                                                            const uint8_t* costs, size_t count,
                                                            HullwalkClass* movement);

/// Creates a copy that can be edited by itself. The ids of classes and rectangles hold in both.
HULLWALK_API HullwalkError hullwalk_world_clone(const HullwalkWorld* world, HullwalkWorld** copy);

/// Gets a hash of the cells, the terrain, the classes and the free rectangles, whatever the edits
/// that led to them. It reads the whole world.
HULLWALK_API HullwalkError hullwalk_world_hash(const HullwalkWorld* world, uint64_t* hash);

/// Serializes the world. The bytes belong to the world, and are valid until it is next saved or is
/// destroyed. So only one thread at a time may save it.
HULLWALK_API HullwalkError hullwalk_world_save(HullwalkWorld* world, const uint8_t** bytes,
                                               size_t* size);

/// Creates a world from saved bytes, with the same ids of classes and rectangles.
/// Errors: DAMAGED_SAVE, NEWER_SAVE, BAD_CHOICE.
HULLWALK_API HullwalkError hullwalk_world_load(const uint8_t* bytes, size_t size,
                                               HullwalkWorld** world);

/// Builds the routing data for one size and class of unit now, so that no later query has to. This
/// is optional.
/// Errors: RADIUS_OUT_OF_RANGE, STALE_ID.
HULLWALK_API HullwalkError hullwalk_world_prepare(const HullwalkWorld* world, HullwalkFixed radius,
                                                  HullwalkClass movement);

// ---- Paths

/// Asks for a path for one unit. The unit is an axis-aligned square. It may touch obstacles, but it
/// passes a gap only if the gap is strictly wider than it is.
///
/// A call refuses an invalid query with COORDINATE_OUT_OF_RANGE, RADIUS_OUT_OF_RANGE,
/// RANGE_OUT_OF_RANGE, or STALE_ID for an unknown class.
typedef struct HullwalkQuery {
  /// Where the unit's centre is.
  HullwalkPoint start;
  /// Where the unit's centre should go. The goal may be inside an obstacle or outside the world.
  HullwalkPoint goal;
  /// Half the side of the unit, from 0 to 64 cells.
  HullwalkFixed radius;
  /// The terrain that the unit can cross, and at what cost.
  HullwalkClass movement;
  /// The goal counts as reached once the unit's centre is this close to it, from 0 to 4096 cells.
  HullwalkFixed range;
  /// The unit's previous waypoint. If the start is a point where two obstacles meet corner to
  /// corner, the path leaves on this side, so that the unit cannot cross the gap in two moves.
  HullwalkPoint came_from;
  /// Makes the goal the rectangle from `goal` to this opposite corner.
  HullwalkPoint goal_corner;
  /// Set this to use `came_from`.
  bool has_came_from;
  /// Set this to use `goal_corner`.
  bool has_goal_corner;
} HullwalkQuery;

/// The values of HullwalkPathOptions::planner. Only AUTO, SHORTEST and WALK see free rectangles. A
/// queue takes all but WALK and FLOW.
enum {
  /// The default, and what most games need: HPA with short detours round free rectangles.
  HULLWALK_PLANNER_AUTO,
  /// A* on the grid: the cheapest path in 8 directions.
  HULLWALK_PLANNER_ASTAR,
  /// Jump point search: as cheap a path as that of A*, found much faster where costs are uniform.
  HULLWALK_PLANNER_JPS,
  /// Hierarchical A*: nearly the cheapest path, and the quickest to find.
  HULLWALK_PLANNER_HPA,
  /// The Euclidean shortest path, at any angle. It ignores terrain costs.
  HULLWALK_PLANNER_SHORTEST,
  /// The edge walk: a taut, short-range path that needs no precomputed data. It ignores terrain
  /// costs.
  HULLWALK_PLANNER_WALK = 100,
  /// A path along flow fields, as the units of a crowd follow them.
  HULLWALK_PLANNER_FLOW
};

/// The values of HullwalkPathOptions::smooth. By default AUTO, HPA and FLOW pull their paths taut,
/// and ASTAR and JPS do not. The paths of SHORTEST and WALK are always taut.
enum { HULLWALK_SMOOTH_DEFAULT, HULLWALK_SMOOTH_ON, HULLWALK_SMOOTH_OFF };

/// Called when the engine finds one of its own results to be wrong. `check` is the id of the check,
/// and `scene` is the text of a scene file that reproduces the bug. Both are valid only during the
/// call.
typedef void (*HullwalkOnFailure)(void* context, const char* check, const char* scene);

/// Options for one path query.
typedef struct HullwalkPathOptions {
  /// One of the HULLWALK_PLANNER_ values.
  int32_t planner;
  /// One of the HULLWALK_SMOOTH_ values.
  int32_t smooth;
  /// The most steps that the query may take, as counted in HullwalkPath::work, or zero for no
  /// limit. FLOW ignores it.
  uint64_t work_budget;
  /// Limits WALK and AUTO to the box round start and goal, widened by this much and then once more
  /// by twice as much. Zero means no limit.
  HullwalkFixed search_margin;
  /// Turns off the check of the finished path, which is cheap enough to leave on.
  bool skips_self_check;
  /// Called if a self-check fails. It may be null. A queue may call it on any thread.
  HullwalkOnFailure on_failure;
  /// Called with each obstacle outline that WALK traces, for a debug view. It may be null. The
  /// points are valid only during the call.
  void (*on_hull)(void* context, const HullwalkPoint* points, size_t count);
  /// Passed to both callbacks.
  void* context;
} HullwalkPathOptions;

/// The values of HullwalkPath::status.
enum {
  /// The path leads from the start to the goal, or to within its range.
  HULLWALK_REACHED,
  /// The goal is unreachable. The path ends at the reachable point that is closest to it.
  HULLWALK_NEAREST,
  /// The unit overlaps an obstacle at its start. There are no points.
  HULLWALK_BLOCKED,
  /// No path lies within the search margin. The path ends as close to the goal as the margin
  /// allows.
  HULLWALK_OUT_OF_AREA,
  /// The work budget ran out. There are no points.
  HULLWALK_OUT_OF_WORK,
  /// A self-check failed. Only a queue delivers this; other calls return an error instead.
  HULLWALK_FAILED
};

/// The answer to a query.
typedef struct HullwalkPath {
  /// Whether the goal was reached, such as HULLWALK_REACHED or HULLWALK_NEAREST.
  int32_t status;
  /// The waypoints of the unit's centre, beginning with the start. They belong to the finder or
  /// queue, and are valid until it gives its next result or is destroyed.
  const HullwalkPoint* points;
  /// The number of waypoints.
  size_t point_count;
  /// The steps that the query took. The count is the same on every machine.
  uint64_t work;
} HullwalkPath;

/// Holds the scratch memory for path queries in one world. Keep one for each thread.
typedef struct HullwalkFinder HullwalkFinder;

/// Creates a finder for a world. The world may be edited between queries.
HULLWALK_API HullwalkError hullwalk_finder_create(const HullwalkWorld* world,
                                                  HullwalkFinder** finder);

/// Frees a finder, and the points of its last result.
HULLWALK_API void hullwalk_finder_destroy(HullwalkFinder* finder);

/// Finds a path. An unreachable goal is not an error, so check `path->status` too.
/// Errors: those of an invalid query, MARGIN_OUT_OF_RANGE, BAD_CHOICE, SELF_CHECK_FAILED.
HULLWALK_API HullwalkError hullwalk_find_path(HullwalkFinder* finder, const HullwalkQuery* query,
                                              const HullwalkPathOptions* options,
                                              HullwalkPath* path);

/// A unit at a position. Its fields have the same limits, and give the same errors, as a query's.
typedef struct HullwalkTraveller {
  /// Where the unit's centre is.
  HullwalkPoint at;
  /// Half the side of the unit.
  HullwalkFixed radius;
  /// The terrain that the unit can cross.
  HullwalkClass movement;
} HullwalkTraveller;

/// Finds paths that bring a passenger and a transport to the same landing cell, at nearly the
/// lowest total cost. It ignores free rectangles. If they share no landing, both paths are
/// HULLWALK_NEAREST with no points.
/// Errors: those of an invalid query, SELF_CHECK_FAILED.
HULLWALK_API HullwalkError hullwalk_find_rendezvous(HullwalkFinder* finder,
                                                    HullwalkTraveller passenger,
                                                    HullwalkTraveller transport,
                                                    HullwalkPath* passenger_path,
                                                    HullwalkPath* transport_path);

// ---- Other queries

/// Sweeps the query's unit in a straight line toward its goal, against cells and free rectangles.
/// `stop` gets the goal if the way is clear, or else the position where the unit is stopped.
HULLWALK_API HullwalkError hullwalk_raycast(const HullwalkWorld* world, const HullwalkQuery* query,
                                            bool* is_clear, HullwalkPoint* stop);

/// Tells whether a path would be HULLWALK_REACHED, without a search. It ignores free rectangles.
HULLWALK_API HullwalkError hullwalk_is_reachable(const HullwalkWorld* world,
                                                 const HullwalkQuery* query, bool* is_reachable);

/// Tells whether a unit can move in straight lines through these points, without hitting a cell or
/// a free rectangle.
/// Errors: those of an invalid query, and BAD_CHOICE for more than 2^26 points.
HULLWALK_API HullwalkError hullwalk_is_path_valid(const HullwalkWorld* world,
                                                  const HullwalkPoint* points, size_t count,
                                                  HullwalkFixed radius, HullwalkClass movement,
                                                  bool* is_valid);

/// Finds the position closest to `unit.at` where the unit fits, reachable or not. If it fits
/// nowhere, `is_found` gets false and `point` is left alone.
HULLWALK_API HullwalkError hullwalk_nearest_free_point(const HullwalkWorld* world,
                                                       HullwalkTraveller unit, bool* is_found,
                                                       HullwalkPoint* point);

/// Picks a grid position that the unit can reach, ignoring free rectangles. The same seed gives the
/// same point. `within` limits the choice, and may be null. If there is no such position,
/// `is_found` gets false and `point` is left alone.
/// Errors: those of an invalid query, EMPTY_RECTANGLE.
HULLWALK_API HullwalkError hullwalk_random_reachable_point(const HullwalkWorld* world,
                                                           HullwalkTraveller unit, uint64_t seed,
                                                           const HullwalkRect* within,
                                                           bool* is_found, HullwalkPoint* point);

/// Watches a path that a unit is following, and tells when an edit may have blocked it.
typedef struct HullwalkRoute HullwalkRoute;

/// Copies a path for a unit of this radius, and notes the world's current state.
/// Errors: COORDINATE_OUT_OF_RANGE, RADIUS_OUT_OF_RANGE, and BAD_CHOICE for more than 2^26 points.
HULLWALK_API HullwalkError hullwalk_route_create(const HullwalkWorld* world,
                                                 const HullwalkPoint* points, size_t count,
                                                 HullwalkFixed radius, HullwalkRoute** route);

/// Frees a route.
HULLWALK_API void hullwalk_route_destroy(HullwalkRoute* route);

/// Tells whether a cell has changed in a tile of 32 x 32 cells that the unit sweeps, from leg
/// `from_leg` on. Leg 0 leads from the first point to the second. Free rectangles never make a
/// route stale.
HULLWALK_API HullwalkError hullwalk_route_is_stale(const HullwalkRoute* route, size_t from_leg,
                                                   bool* is_stale);

// ---- The queue

/// Chooses the threads that do a queue's or a crowd's work. No result depends on this choice.
typedef struct HullwalkParallelism {
  /// The number of threads, including the calling one. Zero means 1, and above 256 is BAD_CHOICE.
  uint32_t threads;
  /// If this is set, the work runs on your job system, and the library starts no threads. It must
  /// call job(batch, i) once for each i below `count`, and return when all those calls have
  /// finished.
  void (*run_jobs)(void* context, size_t count, void (*job)(const void* batch, size_t i),
                   const void* batch);
  /// Passed to `run_jobs`.
  void* context;
} HullwalkParallelism;

/// Options for a queue.
typedef struct HullwalkQueueOptions {
  /// The budget of one tick, in the steps of HullwalkPath::work. Zero means 20,000.
  uint64_t work_per_tick;
  /// How the work is spread over threads. The default is the calling thread alone.
  HullwalkParallelism parallelism;
} HullwalkQueueOptions;

/// A finished request: the ticket that it was given, and its path.
typedef struct HullwalkDelivery {
  HullwalkTicket ticket;
  HullwalkPath path;
} HullwalkDelivery;

/// Serves path requests within a budget of work on each tick. Which paths are delivered, and on
/// which tick, depends only on the calls made, so a queue is safe for lockstep games.
typedef struct HullwalkQueue HullwalkQueue;

/// Creates a queue for a world. The world may be edited between ticks. Errors: BAD_CHOICE.
HULLWALK_API HullwalkError hullwalk_queue_create(const HullwalkWorld* world,
                                                 const HullwalkQueueOptions* options,
                                                 HullwalkQueue** queue);

/// Frees a queue, and drops its pending requests.
HULLWALK_API void hullwalk_queue_destroy(HullwalkQueue* queue);

/// Adds a request, and copies the query and options. Higher priorities are served first, and equal
/// ones in the order of submission.
/// Errors: those of an invalid query, MARGIN_OUT_OF_RANGE, BAD_CHOICE.
HULLWALK_API HullwalkError hullwalk_queue_submit(HullwalkQueue* queue, const HullwalkQuery* query,
                                                 const HullwalkPathOptions* options,
                                                 int32_t priority, HullwalkTicket* ticket);

/// Withdraws a request, which is then never delivered. Errors: STALE_ID.
HULLWALK_API HullwalkError hullwalk_queue_cancel(HullwalkQueue* queue, HullwalkTicket ticket);

/// Spends one tick's budget, and gets the requests that finished. The deliveries and their points
/// belong to the queue, and are valid until its next tick.
HULLWALK_API HullwalkError hullwalk_queue_tick(HullwalkQueue* queue,
                                               const HullwalkDelivery** deliveries, size_t* count);

/// Gets the number of requests that are neither delivered nor cancelled.
HULLWALK_API HullwalkError hullwalk_queue_pending(const HullwalkQueue* queue, size_t* count);

// ---- Crowds

/// The values of HullwalkCrowdRules::mode.
enum {
  /// A unit steers round another that it meets, or slides past it.
  HULLWALK_STEERING,
  /// A unit stops when it meets another, and then plans a detour.
  HULLWALK_BUMPING
};

/// The formations of an order. Members of one formation may overlap each other a little.
enum {
  /// No formation. The units share a route, move at their own speeds and do not overlap.
  HULLWALK_LOOSE,
  /// About six times as wide as it is deep.
  HULLWALK_LINE,
  /// About six times as deep as it is wide.
  HULLWALK_COLUMN,
  /// About as wide as it is deep.
  HULLWALK_BOX
};

/// The values of HullwalkMoveOrder::queueing.
enum {
  /// The unit carries out the order at once, in place of all its others.
  HULLWALK_REPLACE,
  /// It carries out the order after those that it has.
  HULLWALK_APPEND,
  /// It carries out the order after those that it has, and again whenever the others are done.
  HULLWALK_PATROL
};

/// The activities of a stopped unit.
enum {
  /// The unit steps aside when a friend needs to pass, and then returns.
  HULLWALK_IDLE,
  /// The unit is busy: it never gives way, and others detour round it.
  HULLWALK_WORKING,
  /// The unit is busy, as when it is working.
  HULLWALK_FIGHTING,
  /// The unit holds its position. It is busy, as when it is working.
  HULLWALK_HOLDING
};

/// The values of HullwalkUnitStatus::state.
enum {
  /// The unit is at or beside its spot, has been stopped, or has never had an order.
  HULLWALK_ARRIVED,
  /// The unit is under way.
  HULLWALK_MOVING,
  /// The unit is under way, but did not move on the last tick.
  HULLWALK_WAITING,
  /// The unit has stopped short of its goal.
  HULLWALK_GAVE_UP
};

/// The values of HullwalkUnitStatus::reason.
enum {
  /// The unit has not given up.
  HULLWALK_NO_REASON,
  /// No path leads to the goal, and the unit has gone as close as it can.
  HULLWALK_UNREACHABLE,
  /// Other units blocked it for `give_up_after` ticks.
  HULLWALK_HEMMED_IN,
  /// The unit fits nowhere in the world.
  HULLWALK_NO_ROOM
};

/// The settings that affect how units move. All players of a lockstep game must use the same ones.
typedef struct HullwalkCrowdRules {
  /// HULLWALK_STEERING or HULLWALK_BUMPING.
  int32_t mode;
  /// After this many ticks without progress, a unit passes through its friends, but not busy ones,
  /// until it is free. Zero means 200.
  uint32_t slip_after;
  /// After this many ticks without progress, a unit gives up. Zero means 1,000.
  uint32_t give_up_after;
  /// Turns slipping off, whatever `slip_after` is.
  bool never_slips;
} HullwalkCrowdRules;

/// The threads and memory that a crowd may use. No result depends on these.
typedef struct HullwalkCrowdResources {
  /// How the work is spread over threads. The default is the calling thread alone.
  HullwalkParallelism parallelism;
  /// The size of the cache of flow fields, in bytes. Zero means 32 MiB.
  size_t flow_cache_bytes;
  /// Called if a route fails its self-check. It may be null. The route's units then give up.
  HullwalkOnFailure on_failure;
  /// Passed to `on_failure`.
  void* context;
} HullwalkCrowdResources;

/// Describes a new unit. It is in team 0, has a mass of 1, and turns and speeds up at once, until
/// hullwalk_crowd_change_unit() says otherwise.
typedef struct HullwalkUnitOptions {
  /// The centre of the unit.
  HullwalkPoint position;
  /// Half the side of the unit's square, at most 8 cells. Zero means 0.4.
  HullwalkFixed radius;
  /// The top speed, from 1/256 to 4 cells per tick. Zero means 1/8.
  HullwalkFixed speed;
  /// The terrain that the unit can cross.
  HullwalkClass movement;
} HullwalkUnitOptions;

/// The bits of HullwalkUnitChange::fields.
enum {
  HULLWALK_CHANGE_POSITION = 1,
  HULLWALK_CHANGE_RADIUS = 2,
  HULLWALK_CHANGE_SPEED = 4,
  HULLWALK_CHANGE_MOVEMENT = 8,
  HULLWALK_CHANGE_TEAM = 16,
  HULLWALK_CHANGE_MASS = 32,
  HULLWALK_CHANGE_ACCELERATION = 64,
  HULLWALK_CHANGE_TURN_RATE = 128
};

/// New values for a unit. A zero that `fields` names is taken as zero, not as a default.
typedef struct HullwalkUnitChange {
  /// The HULLWALK_CHANGE_ bits of the fields to use. The rest of the unit stays as it is.
  uint32_t fields;
  /// The centre of the unit.
  HullwalkPoint position;
  /// Half the side of the unit's square, above 0 and at most 8 cells.
  HullwalkFixed radius;
  /// The top speed, from 1/256 to 4 cells per tick.
  HullwalkFixed speed;
  /// The terrain that the unit can cross.
  HullwalkClass movement;
  /// Units of different teams never give way to each other, and never slip through each other.
  uint16_t team;
  /// Among friends, the lighter unit gives way to the heavier.
  uint16_t mass;
  /// The most that its speed changes on a tick, up to 4 cells per tick. Zero is no limit. A unit
  /// that runs into something still stops at once.
  HullwalkFixed acceleration;
  /// The most that it turns on a tick, up to 4 radians. Zero is no limit.
  HullwalkFixed turn_rate;
} HullwalkUnitChange;

/// Where units are to go, and how.
typedef struct HullwalkMoveOrder {
  /// The point that the units gather round.
  HullwalkPoint goal;
  /// Makes the goal the rectangle from `goal` to this opposite corner.
  HullwalkPoint goal_corner;
  /// A unit has arrived once its centre is this close to the goal, from 0 to 4096 cells. Units
  /// spread round a range or a rectangle, in no formation.
  HullwalkFixed range;
  /// The direction in which the formation and its units face at the goal, at any length. Zero means
  /// the way that they came.
  HullwalkPoint facing;
  /// HULLWALK_LOOSE, HULLWALK_LINE, HULLWALK_COLUMN or HULLWALK_BOX.
  int32_t formation;
  /// HULLWALK_REPLACE, HULLWALK_APPEND or HULLWALK_PATROL.
  int32_t queueing;
  /// Set this to use `goal_corner`.
  bool has_goal_corner;
} HullwalkMoveOrder;

/// A snapshot of one unit.
typedef struct HullwalkUnitStatus {
  /// The centre of the unit.
  HullwalkPoint position;
  /// Where the unit is going to stand. The units of a group get different spots round their goal.
  HullwalkPoint spot;
  /// HULLWALK_ARRIVED, HULLWALK_MOVING, HULLWALK_WAITING or HULLWALK_GAVE_UP.
  int32_t state;
  /// Why the unit gave up, or HULLWALK_NO_REASON.
  int32_t reason;
  /// A number that the members of one formation share, or zero if the unit is in none.
  uint32_t formation;
  /// True while the unit passes through others to get out of a jam.
  bool is_slipping;
} HullwalkUnitStatus;

/// How a unit moves, for animating it.
typedef struct HullwalkUnitMotion {
  /// The unit's step on the last tick.
  HullwalkPoint velocity;
  /// The direction in which it faces, about one cell long.
  HullwalkPoint facing;
} HullwalkUnitMotion;

/// A unit has ended its last order, or has come within range of the unit that it chases.
typedef struct HullwalkCrowdEvent {
  /// The unit, which may have been removed since.
  HullwalkUnitId unit;
  /// HULLWALK_ARRIVED or HULLWALK_GAVE_UP.
  int32_t state;
  /// Why the unit gave up, or HULLWALK_NO_REASON.
  int32_t reason;
} HullwalkCrowdEvent;

/// Counters for profiling.
typedef struct HullwalkCrowdStats {
  /// The number of ticks so far, including those before a save.
  uint64_t ticks;
  /// The number of units that are moving or waiting now.
  uint64_t under_way;
  /// The number of long-range routes planned since the crowd was created or loaded.
  uint64_t routes_planned;
  /// How often a unit has begun to slip since the crowd was created or loaded.
  uint64_t slips;
} HullwalkCrowdStats;

/// Moves units through a world, tick by tick. The same calls give the same result on every machine.
/// The units are not obstacles to path queries.
typedef struct HullwalkCrowd HullwalkCrowd;

/// Creates an empty crowd. The world may be edited between ticks. Errors: BAD_CHOICE.
HULLWALK_API HullwalkError hullwalk_crowd_create(const HullwalkWorld* world,
                                                 const HullwalkCrowdRules* rules,
                                                 const HullwalkCrowdResources* resources,
                                                 HullwalkCrowd** crowd);

/// The same with one more rule. Once a tick has spent `search_budget` steps on searches, units that
/// need another wait for a later tick. Zero is no limit. hullwalk_crowd_create() takes UINT32_MAX,
/// which is a budget that grows with the number of units. See hullwalk_crowd_search_work().
HULLWALK_API HullwalkError hullwalk_crowd_create_with_budget(
    const HullwalkWorld* world, const HullwalkCrowdRules* rules, uint32_t search_budget,
    const HullwalkCrowdResources* resources, HullwalkCrowd** crowd);

/// Frees a crowd and its units.
HULLWALK_API void hullwalk_crowd_destroy(HullwalkCrowd* crowd);

/// Adds a unit at rest. If it overlaps an obstacle, the next tick moves it to the nearest place
/// where it fits.
/// Errors: COORDINATE_OUT_OF_RANGE, UNIT_RADIUS_OUT_OF_RANGE, SPEED_OUT_OF_RANGE, TOO_MANY_UNITS,
/// and STALE_ID for an unknown class.
HULLWALK_API HullwalkError hullwalk_crowd_add_unit(HullwalkCrowd* crowd,
                                                   const HullwalkUnitOptions* unit,
                                                   HullwalkUnitId* id);

/// Removes a unit. Errors: STALE_ID.
HULLWALK_API HullwalkError hullwalk_crowd_remove_unit(HullwalkCrowd* crowd, HullwalkUnitId id);

/// Changes a unit in place. It keeps its id and its orders.
/// Errors: STALE_ID, COORDINATE_OUT_OF_RANGE, UNIT_RADIUS_OUT_OF_RANGE, SPEED_OUT_OF_RANGE,
/// TURN_OUT_OF_RANGE, and BAD_CHOICE for an unknown bit in `fields`.
HULLWALK_API HullwalkError hullwalk_crowd_change_unit(HullwalkCrowd* crowd, HullwalkUnitId id,
                                                      const HullwalkUnitChange* change);

/// Sends units to a goal as a group, and replaces their earlier orders and activities.
/// Errors: STALE_ID, COORDINATE_OUT_OF_RANGE, TOO_MANY_UNITS, and BAD_CHOICE for an unknown
/// formation.
HULLWALK_API HullwalkError hullwalk_crowd_order(HullwalkCrowd* crowd, const HullwalkUnitId* units,
                                                size_t count, HullwalkPoint goal,
                                                int32_t formation);

/// The same with every option. Errors: also RANGE_OUT_OF_RANGE.
HULLWALK_API HullwalkError hullwalk_crowd_give_order(HullwalkCrowd* crowd,
                                                     const HullwalkUnitId* units, size_t count,
                                                     const HullwalkMoveOrder* order);

/// Sends units to within `range` of another unit, from side to side, and keeps them there as it
/// moves. They surround it if it stands still, and stop if it is removed.
/// Errors: STALE_ID, RANGE_OUT_OF_RANGE, TOO_MANY_UNITS, CHASES_ITSELF.
HULLWALK_API HullwalkError hullwalk_crowd_chase(HullwalkCrowd* crowd, const HullwalkUnitId* units,
                                                size_t count, HullwalkUnitId target,
                                                HullwalkFixed range);

/// Sends passengers and their transport to meet at a landing cell, which is chosen for the first
/// passenger. If no landing suits both, they all give up.
/// Errors: STALE_ID, TOO_MANY_UNITS.
HULLWALK_API HullwalkError hullwalk_crowd_order_meeting(HullwalkCrowd* crowd,
                                                        const HullwalkUnitId* passengers,
                                                        size_t count, HullwalkUnitId transport);

/// Stops units where they stand, and sets what they are doing there.
/// Errors: STALE_ID, TOO_MANY_UNITS, and BAD_CHOICE for an unknown activity.
HULLWALK_API HullwalkError hullwalk_crowd_stop(HullwalkCrowd* crowd, const HullwalkUnitId* units,
                                               size_t count, int32_t activity);

/// Advances the simulation by one tick.
HULLWALK_API HullwalkError hullwalk_crowd_tick(HullwalkCrowd* crowd);

/// Gets where a unit is and what it is doing. Errors: STALE_ID.
HULLWALK_API HullwalkError hullwalk_crowd_status(const HullwalkCrowd* crowd, HullwalkUnitId id,
                                                 HullwalkUnitStatus* status);

/// Gets a unit's velocity and facing. Errors: STALE_ID.
HULLWALK_API HullwalkError hullwalk_crowd_motion(const HullwalkCrowd* crowd, HullwalkUnitId id,
                                                 HullwalkUnitMotion* motion);

/// Gets what has happened on the last tick, and in the calls between it and the tick before. The
/// events belong to the crowd, and are valid until this is next called for it. They are not saved.
HULLWALK_API HullwalkError hullwalk_crowd_events(HullwalkCrowd* crowd,
                                                 const HullwalkCrowdEvent** events, size_t* count);

/// Gets the units whose bodies touch a rectangle, by rising slot. The ids belong to the crowd, and
/// are valid until this is next called for it.
HULLWALK_API HullwalkError hullwalk_crowd_units_in(HullwalkCrowd* crowd, HullwalkRect area,
                                                   const HullwalkUnitId** units, size_t* count);

/// Gets the path that a unit or its group is following, which is empty if the unit is at rest. The
/// points belong to the crowd, and are valid until this is next called for it.
/// Errors: STALE_ID.
HULLWALK_API HullwalkError hullwalk_crowd_route(HullwalkCrowd* crowd, HullwalkUnitId id,
                                                const HullwalkPoint** points, size_t* count);

/// Gets the crowd's counters.
HULLWALK_API HullwalkError hullwalk_crowd_stats(const HullwalkCrowd* crowd,
                                                HullwalkCrowdStats* stats);

/// Gets the steps that the last tick spent on routes, detours and flow fields.
HULLWALK_API HullwalkError hullwalk_crowd_search_work(const HullwalkCrowd* crowd, uint64_t* work);

/// Gets a hash of everything that a save keeps. Compare it between players to detect a desync.
HULLWALK_API HullwalkError hullwalk_crowd_hash(const HullwalkCrowd* crowd, uint64_t* hash);

/// Serializes the crowd, without its world. The bytes belong to the crowd, and are valid until it
/// is next saved or is destroyed.
HULLWALK_API HullwalkError hullwalk_crowd_save(HullwalkCrowd* crowd, const uint8_t** bytes,
                                               size_t* size);

/// Creates a crowd from saved bytes, with the same unit ids. The world must be as it was then, with
/// its classes added in the same order.
/// Errors: DAMAGED_SAVE, NEWER_SAVE, SAVE_OF_ANOTHER_WORLD, BAD_CHOICE.
HULLWALK_API HullwalkError hullwalk_crowd_load(const HullwalkWorld* world, const uint8_t* bytes,
                                               size_t size, const HullwalkCrowdResources* resources,
                                               HullwalkCrowd** crowd);

// ---- Debug drawing

/// Receives one line to draw.
typedef void (*HullwalkDrawLine)(void* context, HullwalkPoint from, HullwalkPoint to);

/// Receives a rectangle one cell high, and the number of the zone that it belongs to.
typedef void (*HullwalkDrawZone)(void* context, HullwalkRect run, uint32_t zone);

/// Draws a short line at each place where long-range routes for such a unit cross from one tile
/// into the next.
/// Errors: RADIUS_OUT_OF_RANGE, STALE_ID.
HULLWALK_API HullwalkError hullwalk_draw_portals(const HullwalkWorld* world, HullwalkFixed radius,
                                                 HullwalkClass movement, HullwalkDrawLine draw,
                                                 void* context);

/// Draws the places where such a unit fits. It can travel between two places if they are in the
/// same zone.
/// Errors: RADIUS_OUT_OF_RANGE, STALE_ID.
HULLWALK_API HullwalkError hullwalk_draw_zones(const HullwalkWorld* world, HullwalkFixed radius,
                                               HullwalkClass movement, HullwalkDrawZone draw,
                                               void* context);

/// Draws the flow fields that units followed on the last tick, as an arrow at every `spacing`th
/// cell on each axis.
/// Errors: BAD_CHOICE if `spacing` is below 1.
HULLWALK_API HullwalkError hullwalk_draw_flow(const HullwalkCrowd* crowd, int32_t spacing,
                                              HullwalkDrawLine draw, void* context);

/// The same for the one field that this unit followed, if it followed any. Errors: also STALE_ID.
HULLWALK_API HullwalkError hullwalk_draw_flow_of(const HullwalkCrowd* crowd, HullwalkUnitId id,
                                                 int32_t spacing, HullwalkDrawLine draw,
                                                 void* context);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
