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
  }
  return "unknown error";
}

}  // namespace hullwalk
