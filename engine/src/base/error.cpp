#include "hullwalk/error.hpp"

namespace hullwalk {

std::string_view describe(Error error) {
  switch (error) {
    case Error::none: return "no error";
    case Error::bad_world_size: return "each side of a world must be from 1 to 4096 cells";
    case Error::coordinate_out_of_range: return "a coordinate must be from -4096 to 8192";
    case Error::radius_out_of_range: return "a radius must be from 0 to 64";
    case Error::margin_out_of_range: return "a search margin must be above 0 and at most 4096";
    case Error::empty_rectangle: return "a rectangle needs x0 < x1 and y0 < y1";
    case Error::stale_id: return "the id names nothing in this world";
    case Error::self_check_failed: return "the engine's check of its own result failed";
    case Error::range_out_of_range: return "a goal's range must be from 0 to 4096";
    case Error::too_many_classes: return "a world has at most 1024 movement classes";
    case Error::unit_radius_out_of_range: return "a unit's radius must be above 0 and at most 8";
    case Error::speed_out_of_range: return "a speed must be from 1/256 to 4 cells a tick";
    case Error::too_many_units: return "a crowd has at most 100000 units";
    case Error::damaged_save: return "the saved state is cut short or damaged";
    case Error::newer_save: return "the saved state is from a newer version";
    case Error::save_of_another_world:
      return "the saved state does not fit this world's size or classes";
    case Error::turn_out_of_range: return "a turn rate and an acceleration must be from 0 to 4";
    case Error::chases_itself: return "a unit cannot chase itself";
  }
  return "unknown error";
}

}  // namespace hullwalk
