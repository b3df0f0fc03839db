#include "report/viewer.hpp"

#include <fmt/format.h>

#include "platform/process/child_process.hpp"
#include "report/assets.hpp"
#include "report/html.hpp"
#include "report/plain_text.hpp"
#include "report/recording.hpp"

namespace hullwalk::farm {
namespace {

/// A path as one shell word that survives a page and a clipboard. Control characters and bytes that
/// are not UTF-8 would not, so the shell is asked to make them.
std::string pasteable_path(const std::filesystem::path& path) {
  const std::string text = std::filesystem::absolute(path).string();
  if (printable(text) == text && text.find_first_of("\t\n") == std::string::npos)
    return shell_quoted(text);
  std::string format;
  for (const char byte : text) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '%' && byte != '\\';
    format +=
        is_plain ? std::string(1, byte) : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return "\"$(printf " + shell_quoted(format) + ")\"";
}

}  // namespace

std::string viewer_page(const Scene& scene, const std::string& title,
                        const std::filesystem::path& file) {
  std::string script;
  for (const char* part : {"viewer_replay.js", "viewer_looks.js", "viewer_map.js",
                           "viewer_timeline.js", "viewer_address.js", "viewer.js"})
    script += asset(part);
  const std::string cut =
      pasteable_path(sibling_program("hullwalk")) + " cut " + pasteable_path(file);
  return render_page(
      "viewer.html",
      PageFields{
          {"title", title}, {"cut", cut}, {"recording", record_crowd(scene)}, {"script", script}});
}

}  // namespace hullwalk::farm
