#include "campaign/host_list.hpp"
#include "targets/round_trip.hpp"

namespace hullwalk::farm {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto hosts = parse_or_refuse(as_text(data, size), parse_hosts);
  if (!hosts) return 0;
  std::string text = "\n";
  for (const std::string& host : *hosts) text += host + '\n';
  require(parse_hosts({"again", text}) == *hosts, "a host list reads back the same");
  return 0;
}

}  // namespace hullwalk::farm
