// The shared library, from C. fuzz-c-calls tries the rest of what can be got wrong.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hullwalk/hullwalk.h"

static void check(bool holds, const char* claim, int line) {
  if (holds) return;
  printf("c_api_test.c:%d: not so: %s\n", line, claim);
  exit(1);
}
#define CHECK(claim) check(claim, #claim, __LINE__)
#define OK(call) CHECK((call) == HULLWALK_OK)

static HullwalkPoint at(double x, double y) {
  return (HullwalkPoint){hullwalk_fixed(x), hullwalk_fixed(y)};
}

static bool is_at(HullwalkPoint point, double x, double y) {
  return point.x == hullwalk_fixed(x) && point.y == hullwalk_fixed(y);
}

/// A wall from the top, to be passed at y = 30.
static HullwalkWorld* walled_world(void) {
  HullwalkWorld* world = NULL;
  OK(hullwalk_world_create(80, 40, &world));
  OK(hullwalk_world_block(world, (HullwalkCells){40, 0, 42, 30}));
  return world;
}

static void count_line(void* count, HullwalkPoint from, HullwalkPoint to) {
  *(int*)count += from.x != to.x || from.y != to.y;
}

static void numbers_round_to_even_and_never_wrap(void) {
  CHECK(hullwalk_fixed(1.5) == 98304);
  CHECK(hullwalk_fixed(2.5 / 65536) == 2 && hullwalk_fixed(-3.5 / 65536) == -4);
  CHECK(hullwalk_fixed(NAN) == INT32_MIN && hullwalk_fixed(65536) == INT32_MIN);
  CHECK(strstr(hullwalk_describe(HULLWALK_ERROR_STALE_ID), "names nothing") != NULL);
  CHECK(strcmp(hullwalk_describe(256), "unknown error") == 0);
}

static void every_planner_goes_round_the_wall(void) {
  HullwalkWorld* world = walled_world();
  HullwalkFinder* finder = NULL;
  OK(hullwalk_finder_create(world, &finder));
  const HullwalkQuery query = {.start = at(5.5, 5.5), .goal = at(75.5, 5.5)};
  const int planners[] = {HULLWALK_PLANNER_AUTO,    HULLWALK_PLANNER_ASTAR, HULLWALK_PLANNER_JPS,
                          HULLWALK_PLANNER_HPA,     HULLWALK_PLANNER_FLOW,  HULLWALK_PLANNER_WALK,
                          HULLWALK_PLANNER_SHORTEST};
  HullwalkPath path;
  for (size_t i = 0; i < sizeof planners / sizeof *planners; ++i) {
    OK(hullwalk_find_path(finder, &query, &(HullwalkPathOptions){.planner = planners[i]}, &path));
    bool is_valid = false;
    OK(hullwalk_is_path_valid(world, path.points, path.point_count, 0, 0, &is_valid));
    CHECK(path.status == HULLWALK_REACHED && is_valid);
  }
  CHECK(hullwalk_find_path(finder, &query, &(HullwalkPathOptions){.planner = 5}, &path) ==
        HULLWALK_ERROR_BAD_CHOICE);
  CHECK(hullwalk_find_path(finder, &(HullwalkQuery){.radius = -1}, NULL, &path) ==
        HULLWALK_ERROR_RADIUS_OUT_OF_RANGE);
  CHECK(hullwalk_find_path(finder, NULL, NULL, &path) == HULLWALK_ERROR_NULL_POINTER);
  CHECK(path.point_count == 4 && is_at(path.points[1], 40, 30) && is_at(path.points[2], 42, 30));

  HullwalkRoute* route = NULL;
  bool is_stale = true;
  OK(hullwalk_route_create(world, path.points, path.point_count, 0, &route));
  OK(hullwalk_route_is_stale(route, 0, &is_stale));
  CHECK(!is_stale);
  OK(hullwalk_world_paint(world, (HullwalkCells){40, 30, 42, 40}, HULLWALK_WATER));
  OK(hullwalk_route_is_stale(route, 0, &is_stale));
  OK(hullwalk_find_path(finder, &query, NULL, &path));
  CHECK(is_stale && path.status == HULLWALK_NEAREST);

  HullwalkQuery wading = query;
  OK(hullwalk_world_add_class(world, (const uint8_t[]){1, 3}, 2, &wading.movement));
  int portals = 0;
  OK(hullwalk_draw_portals(world, 0, 0, count_line, &portals));
  hullwalk_world_destroy(world);
  OK(hullwalk_find_path(finder, &wading, NULL, &path));
  CHECK(path.status == HULLWALK_REACHED && portals > 0);
  hullwalk_route_destroy(route);
  hullwalk_finder_destroy(finder);
}

static void a_rectangle_stops_rays_until_its_id_is_stale(void) {
  HullwalkWorld* world = walled_world();
  HullwalkRectId id;
  OK(hullwalk_world_add_rect(
      world, (HullwalkRect){hullwalk_fixed(9.25), 0, hullwalk_fixed(10), hullwalk_fixed(9)}, &id));
  const HullwalkQuery query = {.start = at(5, 5), .goal = at(20, 5)};
  bool is_clear = true;
  HullwalkPoint stop;
  OK(hullwalk_raycast(world, &query, &is_clear, &stop));
  CHECK(!is_clear && is_at(stop, 9.25, 5));
  OK(hullwalk_world_remove_rect(world, id));
  CHECK(hullwalk_world_remove_rect(world, id) == HULLWALK_ERROR_STALE_ID);
  OK(hullwalk_raycast(world, &query, &is_clear, &stop));
  CHECK(is_clear);
  hullwalk_world_destroy(world);
}

static void run_backward(void* batches, size_t count, void (*job)(const void*, size_t),
                         const void* batch) {
  ++*(int*)batches;
  while (count > 0) job(batch, --count);
}

static void the_queue_delivers_through_the_games_jobs(void) {
  HullwalkWorld* world = walled_world();
  int batches = 0;
  HullwalkQueue* queue = NULL;
  OK(hullwalk_queue_create(
      world, &(HullwalkQueueOptions){.parallelism = {0, run_backward, &batches}}, &queue));
  HullwalkTicket tickets[3];
  for (int i = 0; i < 3; ++i)
    OK(hullwalk_queue_submit(queue, &(HullwalkQuery){.start = at(5, 5), .goal = at(75, i)}, NULL, 0,
                             &tickets[i]));
  OK(hullwalk_queue_cancel(queue, tickets[1]));
  const HullwalkDelivery* deliveries = NULL;
  size_t count = 0;
  OK(hullwalk_queue_tick(queue, &deliveries, &count));
  CHECK(count == 2 && batches > 0 && deliveries[1].ticket.slot == tickets[2].slot);
  CHECK(is_at(deliveries[1].path.points[deliveries[1].path.point_count - 1], 75, 2));
  CHECK(hullwalk_queue_cancel(queue, tickets[0]) == HULLWALK_ERROR_STALE_ID);
  hullwalk_queue_destroy(queue);
  hullwalk_world_destroy(world);
}

static uint64_t hash_when_settled(HullwalkCrowd* crowd) {
  HullwalkCrowdStats stats;
  do {
    OK(hullwalk_crowd_tick(crowd));
    OK(hullwalk_crowd_stats(crowd, &stats));
  } while (stats.under_way > 0 && stats.ticks < 10000);
  uint64_t hash = 0;
  OK(hullwalk_crowd_hash(crowd, &hash));
  return hash;
}

static void a_loaded_crowd_goes_on_alike(void) {
  HullwalkWorld* world = walled_world();
  HullwalkCrowd* crowd = NULL;
  OK(hullwalk_crowd_create(world, NULL, NULL, &crowd));
  HullwalkUnitId army[6];
  for (int i = 0; i < 6; ++i)
    OK(hullwalk_crowd_add_unit(crowd, &(HullwalkUnitOptions){.position = at(5 + i, 5)}, &army[i]));
  OK(hullwalk_crowd_order(crowd, army, 6, at(70, 10), HULLWALK_LINE));
  for (int i = 0; i < 50; ++i) OK(hullwalk_crowd_tick(crowd));

  const uint8_t* bytes = NULL;
  size_t size = 0;
  HullwalkCrowd* loaded = NULL;
  OK(hullwalk_crowd_save(crowd, &bytes, &size));
  CHECK(hullwalk_crowd_load(world, bytes, size - 1, NULL, &loaded) == HULLWALK_ERROR_DAMAGED_SAVE &&
        loaded == NULL);
  OK(hullwalk_crowd_load(world, bytes, size, &(HullwalkCrowdResources){.parallelism.threads = 2},
                         &loaded));
  CHECK(hash_when_settled(crowd) == hash_when_settled(loaded));
  HullwalkUnitStatus status;
  OK(hullwalk_crowd_status(loaded, army[5], &status));
  CHECK(status.state == HULLWALK_ARRIVED && status.position.x > hullwalk_fixed(60));
  hullwalk_crowd_destroy(loaded);
  hullwalk_crowd_destroy(crowd);
  hullwalk_world_destroy(world);
}

static void a_world_is_saved_copied_and_hashed(void) {
  HullwalkWorld* world = walled_world();
  HullwalkRectId id;
  OK(hullwalk_world_add_rect(world, (HullwalkRect){0, 0, HULLWALK_CELL, HULLWALK_CELL}, &id));
  const uint8_t* bytes = NULL;
  size_t size = 0;
  HullwalkWorld* copies[2] = {NULL, NULL};
  OK(hullwalk_world_save(world, &bytes, &size));
  CHECK(hullwalk_world_load(bytes, size - 1, &copies[0]) == HULLWALK_ERROR_DAMAGED_SAVE &&
        copies[0] == NULL);
  CHECK(hullwalk_world_load(NULL, size, &copies[0]) == HULLWALK_ERROR_NULL_POINTER);
  OK(hullwalk_world_load(bytes, size, &copies[0]));
  OK(hullwalk_world_clone(world, &copies[1]));
  for (int i = 0; i < 2; ++i) {
    uint64_t original = 0;
    uint64_t copied = 1;
    OK(hullwalk_world_hash(copies[i], &copied));
    OK(hullwalk_world_remove_rect(copies[i], id));
    OK(hullwalk_world_hash(world, &original));
    CHECK(copied == original);
    OK(hullwalk_world_hash(copies[i], &copied));
    CHECK(copied != original);
    hullwalk_world_destroy(copies[i]);
  }
  hullwalk_world_destroy(world);
}

/// A crowd in the walled world, with one unit at (5, 5).
static HullwalkCrowd* crowd_of_one(HullwalkUnitId* unit) {
  HullwalkWorld* world = walled_world();
  HullwalkCrowd* crowd = NULL;
  OK(hullwalk_crowd_create(world, NULL, NULL, &crowd));
  OK(hullwalk_crowd_add_unit(crowd, &(HullwalkUnitOptions){.position = at(5, 5)}, unit));
  hullwalk_world_destroy(world);
  return crowd;
}

/// Plays until something happens, for at most 3,000 ticks. Returns a zeroed event if nothing does.
static HullwalkCrowdEvent next_event(HullwalkCrowd* crowd) {
  const HullwalkCrowdEvent* events = NULL;
  size_t count = 0;
  for (int tick = 0; tick < 3000 && count == 0; ++tick) {
    OK(hullwalk_crowd_tick(crowd));
    OK(hullwalk_crowd_events(crowd, &events, &count));
  }
  return count > 0 ? events[0] : (HullwalkCrowdEvent){.state = 0};
}

static bool is_event_of(HullwalkCrowdEvent event, HullwalkUnitId unit, int32_t state) {
  return event.unit.slot == unit.slot && event.unit.generation == unit.generation &&
         event.state == state;
}

static HullwalkPoint position_of(const HullwalkCrowd* crowd, HullwalkUnitId unit) {
  HullwalkUnitStatus status;
  OK(hullwalk_crowd_status(crowd, unit, &status));
  return status.position;
}

static HullwalkUnitMotion motion_after_a_tick(HullwalkCrowd* crowd, HullwalkUnitId unit) {
  HullwalkUnitMotion motion;
  OK(hullwalk_crowd_tick(crowd));
  OK(hullwalk_crowd_motion(crowd, unit, &motion));
  return motion;
}

static void a_change_touches_only_the_fields_that_it_names(void) {
  HullwalkUnitId unit;
  HullwalkCrowd* crowd = crowd_of_one(&unit);
  HullwalkUnitChange change = {.fields = HULLWALK_CHANGE_SPEED | HULLWALK_CHANGE_ACCELERATION,
                               .position = at(5, 9),
                               .speed = HULLWALK_CELL / 2,
                               .movement = 9,
                               .acceleration = HULLWALK_CELL * 3 / 8,
                               .turn_rate = HULLWALK_CELL / 8};
  OK(hullwalk_crowd_change_unit(crowd, unit, &change));
  OK(hullwalk_crowd_order(crowd, &unit, 1, at(5, 25), HULLWALK_LOOSE));
  CHECK(is_at(motion_after_a_tick(crowd, unit).velocity, 0, 0.375));
  const HullwalkUnitMotion motion = motion_after_a_tick(crowd, unit);
  CHECK(is_at(motion.velocity, 0, 0.5) && is_at(motion.facing, 0, 1));

  change.fields = HULLWALK_CHANGE_POSITION | HULLWALK_CHANGE_TURN_RATE;
  OK(hullwalk_crowd_change_unit(crowd, unit, &change));
  OK(hullwalk_crowd_order(crowd, &unit, 1, at(5, 1), HULLWALK_LOOSE));
  CHECK(motion_after_a_tick(crowd, unit).facing.y > 0 && is_at(position_of(crowd, unit), 5, 9));

  change.fields = HULLWALK_CHANGE_RADIUS;
  CHECK(hullwalk_crowd_change_unit(crowd, unit, &change) ==
        HULLWALK_ERROR_UNIT_RADIUS_OUT_OF_RANGE);
  change.fields = HULLWALK_CHANGE_MOVEMENT;
  CHECK(hullwalk_crowd_change_unit(crowd, unit, &change) == HULLWALK_ERROR_STALE_ID);
  change.fields = 256;
  CHECK(hullwalk_crowd_change_unit(crowd, unit, &change) == HULLWALK_ERROR_BAD_CHOICE);
  change = (HullwalkUnitChange){.fields = HULLWALK_CHANGE_TURN_RATE, .turn_rate = -1};
  CHECK(hullwalk_crowd_change_unit(crowd, unit, &change) == HULLWALK_ERROR_TURN_OUT_OF_RANGE);
  hullwalk_crowd_destroy(crowd);
}

static void orders_queue_and_end_in_an_event(void) {
  HullwalkUnitId unit;
  HullwalkCrowd* crowd = crowd_of_one(&unit);
  HullwalkMoveOrder order = {.goal = at(40, 0),
                             .goal_corner = at(42, 30),
                             .range = HULLWALK_CELL,
                             .facing = at(-2, 0),
                             .queueing = HULLWALK_APPEND,
                             .has_goal_corner = true};
  OK(hullwalk_crowd_give_order(crowd, &unit, 1, &(HullwalkMoveOrder){.goal = at(5, 20)}));
  OK(hullwalk_crowd_give_order(crowd, &unit, 1, &order));
  CHECK(is_event_of(next_event(crowd), unit, HULLWALK_ARRIVED));
  const HullwalkPoint end = position_of(crowd, unit);
  CHECK(end.x >= hullwalk_fixed(39) && abs(end.y - hullwalk_fixed(20)) < HULLWALK_CELL);
  CHECK(is_at(motion_after_a_tick(crowd, unit).facing, -1, 0));

  order = (HullwalkMoveOrder){.goal = at(30, 20), .queueing = HULLWALK_PATROL};
  OK(hullwalk_crowd_give_order(crowd, &unit, 1, &order));
  order.goal = at(30, 25);
  OK(hullwalk_crowd_give_order(crowd, &unit, 1, &order));
  CHECK(next_event(crowd).unit.generation == 0);

  order.queueing = 3;
  CHECK(hullwalk_crowd_give_order(crowd, &unit, 1, &order) == HULLWALK_ERROR_BAD_CHOICE);
  CHECK(hullwalk_crowd_give_order(crowd, &unit, 1, NULL) == HULLWALK_ERROR_NULL_POINTER);
  OK(hullwalk_crowd_give_order(crowd, &unit, 1, &(HullwalkMoveOrder){.goal = at(41, 5)}));
  const HullwalkCrowdEvent event = next_event(crowd);
  CHECK(is_event_of(event, unit, HULLWALK_GAVE_UP) && event.reason == HULLWALK_UNREACHABLE);
  hullwalk_crowd_destroy(crowd);
}

static void a_chaser_is_found_beside_its_target(void) {
  HullwalkUnitId chaser;
  HullwalkUnitId target;
  HullwalkCrowd* crowd = crowd_of_one(&chaser);
  OK(hullwalk_crowd_add_unit(crowd, &(HullwalkUnitOptions){.position = at(60, 5)}, &target));
  OK(hullwalk_crowd_stop(crowd, &target, 1, HULLWALK_HOLDING));
  CHECK(hullwalk_crowd_chase(crowd, &chaser, 1, chaser, 0) == HULLWALK_ERROR_CHASES_ITSELF);
  OK(hullwalk_crowd_chase(crowd, &chaser, 1, target, HULLWALK_CELL));
  const HullwalkRect area = {hullwalk_fixed(58), hullwalk_fixed(3), hullwalk_fixed(62),
                             hullwalk_fixed(7)};
  const HullwalkUnitId* found = NULL;
  size_t count = 0;
  OK(hullwalk_crowd_units_in(crowd, area, &found, &count));
  CHECK(count == 1 && found[0].slot == target.slot);
  CHECK(is_event_of(next_event(crowd), chaser, HULLWALK_ARRIVED));
  OK(hullwalk_crowd_units_in(crowd, area, &found, &count));
  CHECK(count == 2 && found[0].slot == chaser.slot);
  hullwalk_crowd_destroy(crowd);
}

/// Sends a unit through a gap that another fills, and returns how its order ends.
static int32_t state_after_meeting(HullwalkUnitChange guards_change) {
  HullwalkWorld* world = walled_world();
  OK(hullwalk_world_block(world, (HullwalkCells){40, 31, 42, 40}));
  HullwalkCrowd* crowd = NULL;
  HullwalkUnitId guard;
  HullwalkUnitId walker;
  OK(hullwalk_crowd_create(world, NULL, NULL, &crowd));
  OK(hullwalk_crowd_add_unit(crowd, &(HullwalkUnitOptions){.position = at(41, 30.5)}, &guard));
  OK(hullwalk_crowd_add_unit(crowd, &(HullwalkUnitOptions){.position = at(35, 30.5)}, &walker));
  OK(hullwalk_crowd_change_unit(crowd, guard, &guards_change));
  OK(hullwalk_crowd_order(crowd, &walker, 1, at(50, 35), HULLWALK_LOOSE));
  const HullwalkCrowdEvent event = next_event(crowd);
  CHECK(event.unit.slot == walker.slot);
  hullwalk_crowd_destroy(crowd);
  hullwalk_world_destroy(world);
  return event.state;
}

static void only_a_friend_gives_way(void) {
  CHECK(state_after_meeting((HullwalkUnitChange){
            .fields = HULLWALK_CHANGE_MASS, .team = 1, .mass = 9}) == HULLWALK_ARRIVED);
  CHECK(state_after_meeting((HullwalkUnitChange){.fields = HULLWALK_CHANGE_TEAM, .team = 1}) ==
        HULLWALK_GAVE_UP);
}

static void a_slowed_group_keeps_to_a_budget_and_draws_its_flow(void) {
  HullwalkWorld* world = walled_world();
  HullwalkClass slowed = 0;
  OK(hullwalk_world_add_slowing_class(world, (const uint8_t[]){4}, 1, &slowed));
  HullwalkCrowd* crowd = NULL;
  OK(hullwalk_crowd_create_with_budget(world, NULL, 1, NULL, &crowd));
  HullwalkUnitId army[4];
  for (int i = 0; i < 4; ++i)
    OK(hullwalk_crowd_add_unit(
        crowd, &(HullwalkUnitOptions){.position = at(5, 5 + 2 * i), .movement = slowed}, &army[i]));

  // Each needs a search of its own, and the budget allows one at a time.
  OK(hullwalk_crowd_give_order(crowd, army, 4,
                               &(HullwalkMoveOrder){.goal = at(70, 5), .range = HULLWALK_CELL}));
  HullwalkCrowdStats stats;
  uint64_t work = 0;
  const HullwalkPoint step = motion_after_a_tick(crowd, army[0]).velocity;
  CHECK(step.x > 0 && step.x <= HULLWALK_CELL / 32);
  OK(hullwalk_crowd_stats(crowd, &stats));
  OK(hullwalk_crowd_search_work(crowd, &work));
  CHECK(stats.routes_planned == 2 && work > 0);

  OK(hullwalk_crowd_order(crowd, army, 2, at(70, 10), HULLWALK_LOOSE));
  for (int i = 0; i < 5; ++i) OK(hullwalk_crowd_tick(crowd));
  int arrows = 0;
  OK(hullwalk_draw_flow_of(crowd, army[3], 1, count_line, &arrows));
  CHECK(arrows == 0);
  OK(hullwalk_draw_flow_of(crowd, army[0], 1, count_line, &arrows));
  CHECK(arrows > 0);
  CHECK(hullwalk_draw_flow_of(crowd, (HullwalkUnitId){0, 0}, 1, count_line, &arrows) ==
        HULLWALK_ERROR_STALE_ID);
  hullwalk_crowd_destroy(crowd);
  hullwalk_world_destroy(world);
}

int main(void) {
  numbers_round_to_even_and_never_wrap();
  every_planner_goes_round_the_wall();
  a_rectangle_stops_rays_until_its_id_is_stale();
  the_queue_delivers_through_the_games_jobs();
  a_loaded_crowd_goes_on_alike();
  a_world_is_saved_copied_and_hashed();
  a_change_touches_only_the_fields_that_it_names();
  orders_queue_and_end_in_an_event();
  a_chaser_is_found_beside_its_target();
  only_a_friend_gives_way();
  a_slowed_group_keeps_to_a_budget_and_draws_its_flow();
  return 0;
}
