// The commands for matches.

#include "cli/grammar/command_line.hpp"

namespace hullwalk::farm {

void CommandLine::add_match() {
  CLI::App* sub = add("match", "Let eight AI players move a crowd, and check every tick",
                      "After the ticks, the crowd plays on until it has settled.\n\nExample:\n"
                      "  hullwalk match --units 400 --save match.scene --html match.html",
                      match_command, match_);
  CLI::Option* map =
      sub->add_option("--map", match_.map, "A Moving AI map (default: a generated one)")
          ->type_name("FILE");
  sub->add_option("--size", match_.size, "Of the generated map (default: by the units)")
      ->type_name("CELLS")
      ->check(from_to(16, 4096))
      ->excludes(map);
  sub->add_option("--units", match_.units, "Of all players together (default: 200)")
      ->type_name("N")
      ->check(from_to(0, kHighestUnit + 1));
  sub->add_option("--ticks", match_.ticks, "Orders stop after three quarters (default: 2000)")
      ->type_name("N")
      ->check(from_to(0, kMostTicks));
  sub->add_option("--seed", match_.seed, "Fixes the whole match (default: 1)")
      ->type_name("N")
      ->check(from_to(0, 1.8446744073709552e19));
  sub->add_option("--threads", match_.threads, "It changes no result (default: 1)")
      ->type_name("N")
      ->check(from_to(1, 256));
  sub->add_option("--mode", match_.mode, "steering (the default) or bumping")
      ->type_name("MODE")
      ->check(CLI::IsMember({"steering", "bumping"}).description(""));
  sub->add_option("--save", match_.save, "Write the match as a scene")->type_name("OUT");
  sub->add_option("--html", match_.html, "Write a viewer of it")->type_name("OUT");
}

void CommandLine::add_view() {
  CLI::App* sub = add("view", "Make a page that plays a crowd's scene",
                      "Example:\n  hullwalk view match.scene", view_command, view_);
  sub->add_option("FILE", view_.file, "A .scene with a crowd")->type_name("")->required();
  sub->add_option("-o,--out", view_.out, "The page (default: FILE's name with .html, here)")
      ->type_name("OUT");
}

void CommandLine::add_cut() {
  CLI::App* sub = add("cut", "Cut one tick and unit out of a replay, as a small scene",
                      "Example:\n  hullwalk cut match.scene --tick 840 --unit 17 --out jam.scene",
                      cut_command, cut_);
  sub->add_option("FILE", cut_.file, "A .scene with a crowd")->type_name("")->required();
  sub->add_option("--tick", cut_.tick, "The moment")
      ->type_name("N")
      ->required()
      ->check(from_to(0, 1e15));
  sub->add_option("--unit", cut_.unit, "The unit's number")
      ->type_name("N")
      ->required()
      ->check(from_to(0, kHighestUnit));
  sub->add_option("--reach", cut_.reach, "How much is kept round it (default: 20)")
      ->type_name("CELLS")
      ->check(from_to(4, 4096));
  sub->add_option("-o,--out", cut_.out, "Write the scene here in place of printing it")
      ->type_name("FILE");
}

}  // namespace hullwalk::farm
