
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "report/viewer.hpp"

namespace hullwalk::farm {
namespace {

struct ViewOptions {
  std::string file;
  std::string out;
};

int view_command(const CommonOptions& common, const ViewOptions& options) {
  common.exit_on_interrupt();
  const Scene scene = load_crowd_scene(options.file);
  const std::filesystem::path name = std::filesystem::path(options.file).filename();
  const std::filesystem::path page = std::filesystem::absolute(
      options.out.empty() ? std::filesystem::path(name).replace_extension(".html")
                          : std::filesystem::path(options.out));
  write_atomically(page, viewer_page(scene, name.string(), options.file));
  common.json ? print_json({{"page", page.string()}}) : say(shown(page));
  return kExitNothingNew;
}

}  // namespace

void add_view_command(CommandLine& line) {
  const auto [sub, options] = line.add("view", "Make a page that plays a crowd's scene",
                                       "Example:\n  hullwalk view match.scene", view_command);
  sub->add_option("FILE", options.file, "A .scene with a crowd")->type_name("")->required();
  sub->add_option("-o,--out", options.out, "The page (default: FILE's name with .html, here)")
      ->type_name("OUT");
}

}  // namespace hullwalk::farm
