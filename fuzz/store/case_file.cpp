#include "store/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "scene/files/moving_ai.hpp"
#include "scene/words.hpp"
#include "store/records.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::string_view kMarker = "#@";
constexpr std::array<std::string_view, 3> kStates{"open", "flaky", "fixed"};
constexpr std::size_t kBytesPerLine = 40;

std::string required_word(Words& words, const std::string& what) {
  if (words.at_end()) words.complain(what + " is missing");
  return std::string(words.next());
}

void read_hex(Words& words, std::string& bytes) {
  const std::string_view hex = words.next();
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    const char* end = hex.data() + std::min(i + 2, hex.size());
    unsigned char byte = 0;
    if (std::from_chars(hex.data() + i, end, byte, 16).ptr != end || hex.size() % 2 != 0) {
      words.complain("input must be pairs of hex digits");
    }
    bytes += static_cast<char>(byte);
  }
}

void read_known(Words& words, CaseFile& file) {
  constexpr std::string_view kFloats = "floats=";
  Known known{required_word(words, "the subject"), required_word(words, "the invariant"), {}};
  if (const std::string_view build = words.next(); build.starts_with(kFloats)) {
    known.floats = build.substr(kFloats.size());
  } else if (!build.empty()) {
    words.complain("expected floats=KIND, not " + in_quotes(build));
  }
  file.known.insert(known);
}

/// False if the keyword is none of those that say what people think of the finding.
bool read_follow_up(const std::string& keyword, Words& words, FollowUp& follow_up) {
  if (keyword == "owner" || keyword == "ticket") {
    (keyword == "owner" ? follow_up.owner : follow_up.ticket) = words.take_rest();
  } else if (keyword == "note") {
    follow_up.note.append(follow_up.note.empty() ? "" : "\n").append(words.take_rest());
  } else if (keyword == "wont-fix") {
    follow_up.wont_fix = true;
  } else if (keyword == "unacknowledged") {
    follow_up.is_unacknowledged = true;
  } else if (keyword == "acknowledged") {
    const std::optional<std::int64_t> time = parse_iso_time(std::string(words.next()));
    if (!time) words.complain("acknowledged takes a time such as 2026-03-01T14:05:00Z");
    follow_up.acknowledged = time.value_or(0);
  } else {
    return false;
  }
  return true;
}

/// False if the keyword is none of those that quote the subject.
bool read_evidence(const std::string& keyword, Words& words, Origin& origin) {
  if (keyword == "severity") {
    origin.severity = lower_case(required_word(words, "the severity"));
  } else if (keyword == "answer" || keyword == "trace") {
    (keyword == "answer" ? origin.answer : origin.trace).append(words.take_rest()) += '\n';
  } else {
    return false;
  }
  return true;
}

/// False if the keyword is none of those that follow `found`.
bool read_origin_detail(const std::string& keyword, Words& words, Origin& origin) {
  if (keyword == "cause") {
    origin.signature_version =
        static_cast<int>(words.whole_cells("the version", 0, kHighestCoord) / kCell);
    origin.cause = required_word(words, "the cause");
  } else if (keyword == "state") {
    const auto* state = std::find(kStates.begin(), kStates.end(), lower_case(words.next()));
    if (state == kStates.end()) words.complain("the state must be open, flaky or fixed");
    if (state != kStates.end()) origin.state = static_cast<Origin::State>(state - kStates.begin());
  } else if (keyword == "same-as") {
    origin.same_as = words.take_rest();
  } else if (keyword == "traits" || keyword == "added-traits") {
    (keyword == "traits" ? origin.traits : origin.added_traits) = words.take_rest();
  } else if (keyword == "cells") {
    origin.cells = {required_word(words, "the good cell"), required_word(words, "the bad cell")};
  } else if (keyword == "limit") {
    origin.limit = words.figure("the limit").value;
  } else if (keyword == "revision") {
    origin.revision = words.count("the revision");
  } else if (keyword == "query") {
    origin.failure.query = std::max<std::size_t>(words.count("the query's number"), 1) - 1;
  } else if (keyword == "spot") {
    origin.failure.spot = {words.coordinate("the spot's x"), words.coordinate("the spot's y")};
  } else if (keyword == "message") {
    origin.failure.message = words.take_rest();
  } else if (keyword == "needs") {
    const std::string need = lower_case(words.next());
    if (need != "variants" && need != "sanitizers")
      words.complain("needs takes variants or sanitizers");
    (need == "variants" ? origin.failure.needs_variants : origin.sanitized) = true;
  } else {
    return read_evidence(keyword, words, origin);
  }
  return true;
}

void read_directive(Words& words, CaseFile& file) {
  const std::string keyword = lower_case(words.next());
  if (keyword == "case") {
    if (const std::uint64_t version = words.count("the format version"); version > kCaseVersion) {
      words.complain(fmt::format("case format {} is newer than this program, which reads {}",
                                 version, kCaseVersion));
    }
  } else if (keyword == "known") {
    read_known(words, file);
  } else if (keyword == "input") {
    read_hex(words, file.raw_input ? *file.raw_input : file.raw_input.emplace());
  } else if (keyword == "found") {
    Origin& origin = file.origin.emplace();
    origin.subject = required_word(words, "the subject");
    origin.failure.invariant = required_word(words, "the invariant");
    origin.cause = origin.failure.witness = required_word(words, "the witness");
  } else if (!read_follow_up(keyword, words, file.follow_up) &&
             (!file.origin || !read_origin_detail(keyword, words, *file.origin))) {
    words.complain("unknown or misplaced case directive " + in_quotes(keyword));
  }
  words.expect_end();
}

/// One directive for each line of the text that is not blank.
std::string directives(std::string_view keyword, std::string_view text) {
  // A zero byte would make the file one that is no text.
  std::string plain(text);
  std::replace_if(
      plain.begin(), plain.end(), [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
  std::string result;
  for (TextLines lines("", plain); lines.advance_past_blanks();)
    result += fmt::format("#@ {} {}\n", keyword, Words(lines.line()).take_rest());
  return result;
}

std::string follow_up_text(const FollowUp& follow_up) {
  std::string text = follow_up.is_unacknowledged ? "#@ unacknowledged\n" : "";
  if (follow_up.acknowledged != 0)
    text += directives("acknowledged", iso_time(follow_up.acknowledged));
  if (follow_up.wont_fix) text += "#@ wont-fix\n";
  return text + directives("owner", follow_up.owner) + directives("ticket", follow_up.ticket) +
         directives("note", follow_up.note);
}

std::string origin_text(const Origin& origin) {
  const Failure& failure = origin.failure;
  std::string text = fmt::format("#@ found {} {} {}\n#@ cause {} {}\n#@ state {}\n", origin.subject,
                                 failure.invariant, failure.witness, origin.signature_version,
                                 origin.cause, kStates[static_cast<std::size_t>(origin.state)]);
  if (origin.revision != 0) text += fmt::format("#@ revision {}\n", origin.revision);
  if (!origin.same_as.empty()) text += fmt::format("#@ same-as {}\n", origin.same_as);
  if (!origin.cells.bad.empty())
    text += fmt::format("#@ cells {} {}\n", origin.cells.good, origin.cells.bad);
  if (!origin.traits.empty()) text += fmt::format("#@ traits {}\n", origin.traits);
  if (!origin.added_traits.empty())
    text += fmt::format("#@ added-traits {}\n", origin.added_traits);
  if (origin.limit) text += fmt::format("#@ limit {:.6f}\n", *origin.limit);
  if (failure.needs_variants) text += "#@ needs variants\n";
  if (origin.sanitized) text += "#@ needs sanitizers\n";
  if (failure.query != 0) text += fmt::format("#@ query {}\n", failure.query + 1);
  if (failure.spot) {
    text += fmt::format("#@ spot {} {}\n", decimal(failure.spot->x), decimal(failure.spot->y));
  }
  const std::string_view message = failure.message;
  text += fmt::format("#@ message {}\n", message.substr(0, message.find_first_of("\r\n")));
  return text + directives("severity", origin.severity) + directives("answer", origin.answer) +
         directives("trace", origin.trace);
}

}  // namespace

CaseFile CaseFile::parse(const TextLines& lines, const MapLoader& load_map) {
  CaseFile file;
  for (TextLines reader = lines; reader.advance();) {
    const std::string_view line = Words(reader.line()).take_rest();
    if (!line.starts_with(kMarker)) {
      (file.body += reader.line()) += '\n';
      continue;
    }
    Words words(line.substr(kMarker.size()));
    read_directive(words, file);
    if (words.failed()) reader.fail(words.problem());
  }
  file.content = parse_scenes(lines, load_map);
  return file;
}

CaseFile CaseFile::load(const std::filesystem::path& file) {
  return parse(TextLines::open(file), load_map);
}

std::string CaseFile::text() const {
  if (!origin && known.empty() && !raw_input && follow_up == FollowUp{}) return body;
  std::string header = fmt::format("#@ case {}\n", kCaseVersion);
  if (origin) header += origin_text(*origin);
  for (const Known& entry : known) {
    header += fmt::format("#@ known {} {}{}{}\n", entry.subject, entry.invariant,
                          entry.floats.empty() ? "" : " floats=", entry.floats);
  }
  header += follow_up_text(follow_up);
  for (std::size_t begin = 0; raw_input && (begin == 0 || begin < raw_input->size());
       begin += kBytesPerLine) {
    header += "#@ input ";
    for (const char byte : raw_input->substr(begin, kBytesPerLine)) {
      header += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    }
    header += '\n';
  }
  return header + body;
}

std::filesystem::path original_beside(const std::filesystem::path& case_file) {
  return std::filesystem::path(case_file).replace_extension(".original");
}

}  // namespace hullwalk::farm
