#include "store/case_file.hpp"
#include "targets/round_trip.hpp"

namespace hullwalk::farm {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto file = parse_or_refuse(as_text(data, size),
                                    [](const TextLines& lines) { return CaseFile::parse(lines); });
  if (!file) return 0;
  const CaseFile again = CaseFile::parse({"again", file->text()});
  require(again.text() == file->text() && again.known == file->known &&
              again.raw_input == file->raw_input && again.content.scenes == file->content.scenes,
          "a case reads back the same");
  return 0;
}

}  // namespace hullwalk::farm
