#include <fmt/format.h>

#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "scene/scene_text.hpp"
#include "scene/shapes.hpp"

namespace hullwalk::farm {
namespace {

struct GrowOptions {
  std::string shape;
  std::uint64_t amount = 0;
  std::uint64_t seed = 0;
  Coord size = kLargestSide / kCell;
};

int grow_command(const CommonOptions& common, const GrowOptions& options) {
  const GrowingShape* shape = find_shape(options.shape);
  if (shape == nullptr)
    throw InputError(
        fmt::format("there is no shape {}; there are {}", in_quotes(options.shape), shape_names()));
  const std::uint64_t most = shape->most_within(options.size * kCell);
  if (options.amount > most)
    throw InputError(fmt::format("the shape {} has at most {} {} with --size {}", shape->name, most,
                                 shape->counted, options.size));
  const std::string text = to_text(shape->make(options.amount, options.seed, options.size * kCell));
  common.json ? print_json({{"text", text}}) : fmt::print("{}", text);
  return kExitNothingNew;
}

}  // namespace

void add_grow_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "grow", "Print a scene of the driver growth in any size, to profile a pathfinder on it",
      "Example:\n  hullwalk grow spiral 1000000 > spiral.scene", grow_command);
  sub->add_option("SHAPE", options.shape, "One of " + shape_names())->type_name("")->required();
  sub->add_option("AMOUNT", options.amount, "Of cells, edits, rectangles or units")
      ->type_name("")
      ->required()
      ->check(from_to(1, 1e9));
  sub->add_option("--seed", options.seed, "Chooses a variation of the shape (default: 0)")
      ->type_name("N")
      ->check(from_to(0, 1e15));
  sub->add_option("--size", options.size, "The longest side of the world (default: 4096)")
      ->type_name("CELLS")
      ->check(from_to(16, 4096));
}

}  // namespace hullwalk::farm
