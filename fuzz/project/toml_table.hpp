#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/files/text_lines.hpp"

namespace hullwalk::farm {

/// A TOML table whose keys may be in any letter case. A value of the wrong type, and in the end a
/// key that nobody asked for, throw InputError with `file:line: cause`.
class TomlTable {
 public:
  static TomlTable parse(TextLines lines);

  bool has(const std::string& key) const;
  bool is_text(const std::string& key) const;
  /// As they stand in the file.
  std::vector<std::string> keys() const;

  /// With no fallback, it must be there.
  std::string text(const std::string& key, const std::optional<std::string>& fallback = {});
  std::int64_t integer(const std::string& key, std::int64_t fallback, std::int64_t least);
  double number(const std::string& key, double fallback, double least, double most);
  TomlTable table(const std::string& key);

  // These are empty if the key is not there.
  std::vector<std::string> texts(const std::string& key);
  /// One text counts as a list of one.
  std::vector<std::string> text_or_texts(const std::string& key);
  std::map<std::string, std::string> pairs(const std::string& key);
  std::vector<TomlTable> tables(const std::string& key);

  void expect_no_more() const;

  /// At the line of the key, or else of the table.
  [[noreturn]] void fail(const std::string& cause, const std::string& key = {}) const;

 private:
  struct State;
  explicit TomlTable(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace hullwalk::farm
