#pragma once

#include <unistd.h>

#include "tests/command_fixture.hpp"

namespace hullwalk::farm {

/// Opens a page from disk with a script added at its end, and returns the object `seen` that the
/// script has filled in.
inline nlohmann::json seen_in_chromium(const std::string& html, const std::string& script) {
  const ScratchFolder scratch;
  const std::filesystem::path page = scratch.path() / "page.html";
  write_atomically(page, html + "<script>" + script + R"(
document.title = "SEEN" + btoa(JSON.stringify(seen).replace(/[^ -~]/g, "?")) + "END";</script>)");
  const std::string command =
      R"sh(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
           --disable-component-update --disable-sync $2 --user-data-dir="$1" --dump-dom "$0" |
         sed -n 's/.*<title>SEEN\(.*\)END<.*/\1/p' | base64 -d; echo)sh";
  // Chromium's sandbox refuses to start for root.
  return run_program({"sh", "-c", command, page.string(), (scratch.path() / "profile").string(),
                      ::geteuid() == 0 ? "--no-sandbox" : ""})
      .json();
}

}  // namespace hullwalk::farm
