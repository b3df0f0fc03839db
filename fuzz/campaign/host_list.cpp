#include "campaign/host_list.hpp"

#include <algorithm>

#include "scene/words.hpp"

namespace hullwalk::farm {

std::vector<std::string> parse_hosts(TextLines lines) {
  std::vector<std::string> hosts;
  while (lines.advance()) {
    std::string login;
    for (Words words(lines.line().substr(0, lines.line().find('#'))); !words.at_end();) {
      (login += login.empty() ? "" : " ") += words.next();
    }
    if (login.empty()) continue;
    if (std::any_of(login.begin(), login.end(), [](unsigned char c) { return c < ' '; }))
      lines.fail(in_quotes(login) + " has a control character in it");
    if (login.ends_with(':')) lines.fail("shards run over ssh; for this machine, write localhost");
    if (std::find(hosts.begin(), hosts.end(), login) != hosts.end())
      lines.fail(in_quotes(login) + " is listed twice");
    hosts.push_back(login);
  }
  if (hosts.empty()) lines.fail("there is no host here; write one ssh login a line");
  return hosts;
}

}  // namespace hullwalk::farm
