#include "project/toml_table.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>

#include "scene/words.hpp"

namespace hullwalk::farm {

struct TomlTable::State {
  std::string file;
  std::shared_ptr<const toml::table> document;
  const toml::table* table;
  std::set<std::string> asked{};

  [[noreturn]] void fail(const toml::node& at, const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", file, std::max(at.source().begin.line, 1U), cause));
  }

  const toml::node* find(const std::string& key) const {
    const toml::node* found = nullptr;
    for (const auto& [name, node] : *table) {
      if (lower_case(name.str()) != lower_case(key)) continue;
      if (found != nullptr) fail(node, in_quotes(key) + " is given twice");
      found = &node;
    }
    return found;
  }

  const toml::node* take(const std::string& key) {
    asked.insert(lower_case(key));
    return find(key);
  }

  std::string text_of(const toml::node& node, const std::string& key) const {
    const std::optional<std::string> text = node.value_exact<std::string>();
    if (!text) fail(node, in_quotes(key) + " takes text in quotes");
    if (text->find('\0') != std::string::npos) fail(node, in_quotes(key) + " holds a zero byte");
    return *text;
  }

  TomlTable table_of(const toml::node& node, const std::string& key) const {
    if (!node.is_table()) fail(node, in_quotes(key) + " must be a table");
    return TomlTable(std::make_shared<State>(State{file, document, node.as_table()}));
  }

  std::vector<const toml::node*> elements_of(const std::string& key, const std::string& like) {
    std::vector<const toml::node*> elements;
    const toml::node* node = take(key);
    if (node == nullptr) return elements;
    if (!node->is_array()) fail(*node, fmt::format("{} must be {}", in_quotes(key), like));
    for (const toml::node& element : *node->as_array()) elements.push_back(&element);
    return elements;
  }
};

TomlTable TomlTable::parse(TextLines lines) {
  // toml++ recurses for each part of a dotted key, and would overflow its stack.
  constexpr std::ptrdiff_t kMostDotsInALine = 1000;
  const std::string file = lines.name().string();
  std::string text;
  while (lines.advance()) {
    if (std::count(lines.line().begin(), lines.line().end(), '.') > kMostDotsInALine)
      lines.fail("the line has too many dots");
    (text += lines.line()) += '\n';
  }
  try {
    auto document = std::make_shared<const toml::table>(toml::parse(text));
    return TomlTable(std::make_shared<State>(State{file, document, document.get()}));
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
}

bool TomlTable::has(const std::string& key) const { return state_->find(key) != nullptr; }

bool TomlTable::is_text(const std::string& key) const {
  return has(key) && state_->find(key)->is_string();
}

std::vector<std::string> TomlTable::text_or_texts(const std::string& key) {
  return is_text(key) ? std::vector{text(key)} : texts(key);
}

std::vector<std::string> TomlTable::keys() const {
  std::map<toml::source_position, std::string> by_place;
  for (const auto& [name, node] : *state_->table) by_place.emplace(name.source().begin, name.str());
  std::vector<std::string> names;
  names.reserve(by_place.size());
  for (auto& [place, name] : by_place) names.push_back(std::move(name));
  return names;
}

std::string TomlTable::text(const std::string& key, const std::optional<std::string>& fallback) {
  if (const toml::node* node = state_->take(key)) return state_->text_of(*node, key);
  if (!fallback) fail(in_quotes(key) + " is missing");
  return *fallback;
}

std::int64_t TomlTable::integer(const std::string& key, std::int64_t fallback, std::int64_t least) {
  const toml::node* node = state_->take(key);
  if (node == nullptr) return fallback;
  const auto value = node->is_number() ? node->value<std::int64_t>() : std::nullopt;
  if (!value || *value < least)
    fail(fmt::format("{} must be a whole number from {}", in_quotes(key), least), key);
  return *value;
}

double TomlTable::number(const std::string& key, double fallback, double least, double most) {
  const toml::node* node = state_->take(key);
  if (node == nullptr) return fallback;
  const std::optional<double> value = node->value<double>();
  if (value && *value >= least && *value <= most) return *value;
  fail(fmt::format("{} must be a number from {:g} to {:g}", in_quotes(key), least, most), key);
}

TomlTable TomlTable::table(const std::string& key) {
  const toml::node* node = state_->take(key);
  if (node == nullptr) fail(in_quotes(key) + " is missing");
  return state_->table_of(*node, key);
}

std::vector<std::string> TomlTable::texts(const std::string& key) {
  std::vector<std::string> all;
  for (const toml::node* node : state_->elements_of(key, R"(a list, such as ["a", "b"])"))
    all.push_back(state_->text_of(*node, key));
  return all;
}

std::map<std::string, std::string> TomlTable::pairs(const std::string& key) {
  std::map<std::string, std::string> all;
  if (!has(key)) return all;
  const TomlTable inner = table(key);
  for (const auto& [name, node] : *inner.state_->table)
    all.emplace(name.str(), state_->text_of(node, std::string(name.str())));
  return all;
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) {
  std::vector<TomlTable> all;
  for (const toml::node* node : state_->elements_of(key, "written as [[" + key + "]]"))
    all.push_back(state_->table_of(*node, key));
  return all;
}

void TomlTable::expect_no_more() const {
  for (const std::string& key : keys()) {
    if (!state_->asked.contains(lower_case(key))) fail("unknown key " + in_quotes(key), key);
  }
}

void TomlTable::fail(const std::string& cause, const std::string& key) const {
  const toml::node* node = state_->find(key);
  state_->fail(node != nullptr ? *node : *state_->table, cause);
}

}  // namespace hullwalk::farm
