#include "triage/crashes/debugger.hpp"

#include <algorithm>
#include <fstream>

#include "base/errors.hpp"
#include "invariants/subject/stack_frame.hpp"
#include "platform/machine.hpp"
#include "platform/process/child_process.hpp"
#include "platform/process/tool.hpp"

namespace hullwalk::farm {
namespace {

/// It runs no script that comes with a program, and asks no server for symbols.
std::vector<std::string> gdb_words() {
  return {"gdb",
          "--nx",
          "--batch",
          "-iex",
          "set auto-load off",
          "-iex",
          "set debuginfod enabled off",
          "-iex",
          "set print frame-arguments none",
          "-iex",
          "set width 0"};
}

// Deep enough to show a recursion.
constexpr const char* kBacktrace = "backtrace 200";
// It tells a null pointer from a stray one.
constexpr const char* kZeroPageTest =
    R"(printf "In the zero page: %d\n", $_siginfo.si_signo == 11 && $_siginfo.si_code != 128 && (unsigned long)$_siginfo._sifields._sigfault.si_addr < 4096)";

std::string said_of_core(const std::filesystem::path& core, const std::vector<std::string>& more) {
  std::vector<std::string> words = gdb_words();
  words.push_back("--core=" + std::filesystem::absolute(core).string());
  words.insert(words.end(), more.begin(), more.end());
  return run_tool(words).output;
}

/// The first file that the process had mapped.
std::filesystem::path program_of_core(const std::filesystem::path& core) {
  const std::string mappings = said_of_core(core, {"-ex", "info proc mappings"});
  const std::string_view path = until(after(after(mappings, "objfile\n"), " /"), "\n");
  return path.empty() ? "" : "/" + std::string(path.substr(0, path.rfind(" (deleted)")));
}

}  // namespace

bool is_core_dump(const std::filesystem::path& file) {
  constexpr std::size_t kTypeOffset = 16;
  std::string header(kTypeOffset + 2, '\0');
  std::ifstream(file, std::ios::binary)
      .read(header.data(), static_cast<std::streamsize>(header.size()));
  // ET_CORE is 4, in either byte order.
  return header.starts_with("\177ELF") && header[kTypeOffset] + header[kTypeOffset + 1] == 4;
}

std::string trace_of_core(const std::filesystem::path& core,
                          const std::vector<std::filesystem::path>& programs) {
  if (!is_present("gdb")) throw InputError("it is a core dump, and reading one needs gdb");
  const std::filesystem::path named = program_of_core(core);
  const auto namesake = std::find_if(programs.begin(), programs.end(), [&](const auto& one) {
    return one.filename() == named.filename();
  });
  std::filesystem::path program = named;
  if (!std::filesystem::exists(named)) {
    if (namesake == programs.end())
      throw InputError("it is a core dump of " +
                       (named.empty() ? "an unknown program" : named.string()) +
                       ", which is not here; give --program the file of that name");
    program = *namesake;
  }
  // The C library keeps the text of a failed assertion there, after its length.
  return said_of_core(
      core, {"--se=" + program.string(), "-ex", R"(printf "%s\n", *(char**)&__abort_msg + 4)",
             "-ex", kZeroPageTest, "-ex", kBacktrace});
}

std::string under_gdb() {
  std::string text;
  for (const std::string& word : gdb_words()) text += shell_quoted(word) + " ";
  return text + "-iex 'set disable-randomization off' -ex run -ex " + shell_quoted(kZeroPageTest) +
         " -ex " + shell_quoted(kBacktrace) + " --args ";
}

}  // namespace hullwalk::farm
