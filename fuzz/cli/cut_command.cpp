#include <fmt/format.h>

#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/scene_text.hpp"
#include "triage/excerpt.hpp"

namespace hullwalk::farm {
namespace {

struct CutOptions {
  std::string file;
  std::uint64_t tick = 0;
  std::uint32_t unit = 0;
  std::size_t reach = 20;
  std::string out;
};

int cut_command(const CommonOptions& common, const CutOptions& options) {
  common.exit_on_interrupt();
  const auto [scene, moment] = excerpt_of(load_crowd_scene(options.file), options.tick,
                                          options.unit, static_cast<Coord>(options.reach) * kCell);
  const std::string text = fmt::format("# Round unit {} after tick {}, which is tick {} here.\n{}",
                                       options.unit, options.tick, moment, to_text(scene));
  if (!options.out.empty()) write_atomically(options.out, text);
  if (common.json) {
    print_json({{"text", text}, {"statements", scene.statements.size()}, {"tick", moment}});
  } else if (options.out.empty()) {
    fmt::print("{}", text);
  }
  return kExitNothingNew;
}

}  // namespace

void add_cut_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "cut", "Cut one tick and unit out of a replay, as a small scene",
      "Example:\n  hullwalk cut match.scene --tick 840 --unit 17 --out jam.scene", cut_command);
  sub->add_option("FILE", options.file, "A .scene with a crowd")->type_name("")->required();
  sub->add_option("--tick", options.tick, "The moment")
      ->type_name("N")
      ->required()
      ->check(from_to(0, 1e15));
  sub->add_option("--unit", options.unit, "The unit's number")
      ->type_name("N")
      ->required()
      ->check(from_to(0, kHighestUnit));
  sub->add_option("--reach", options.reach, "How much is kept round it (default: 20)")
      ->type_name("CELLS")
      ->check(from_to(4, 4096));
  sub->add_option("-o,--out", options.out, "Write the scene here in place of printing it")
      ->type_name("FILE");
}

}  // namespace hullwalk::farm
