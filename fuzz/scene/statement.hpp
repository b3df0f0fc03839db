#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <variant>

#include "base/overloaded.hpp"
#include "scene/command.hpp"
#include "scene/edit.hpp"
#include "scene/path_query.hpp"

namespace hullwalk::farm {

/// A value on the heap that is copied and compared as the value is.
template <class Value>
class Boxed {
 public:
  explicit Boxed(Value value) : value_(std::make_unique<Value>(std::move(value))) {}
  Boxed(const Boxed& other) : Boxed(*other) {}
  Boxed(Boxed&& other) noexcept = default;
  Boxed& operator=(Boxed other) noexcept {
    value_.swap(other.value_);
    return *this;
  }
  ~Boxed() = default;

  Value& operator*() { return *value_; }
  const Value& operator*() const { return *value_; }
  friend bool operator==(const Boxed& a, const Boxed& b) { return *a == *b; }

 private:
  std::unique_ptr<Value> value_;
};

/// One line of a scene: an Edit, a PathQuery, a Command or a Tick. A map can come to millions of
/// edits, so the two kinds that are far larger than an edit are boxed.
class Statement {
 public:
  Statement() = default;
  // NOLINTBEGIN(google-explicit-constructor): each kind is a statement.
  Statement(Edit edit) : kind_(std::move(edit)) {}
  Statement(PathQuery query) : kind_(Boxed(std::move(query))) {}
  Statement(Tick tick) : kind_(tick) {}
  template <class Kind>
  requires std::is_constructible_v<Command, Kind> Statement(Kind command)
      : kind_(Boxed(Command(std::move(command)))) {}
  // NOLINTEND(google-explicit-constructor)

  /// Calls the visitor with the kind that a statement is.
  template <class Self, class Visitor>
  static decltype(auto) visit(Self& self, Visitor&& visitor) {
    return std::visit([&](auto& held) -> decltype(auto) { return visitor(unboxed(held)); },
                      self.kind_);
  }

  template <class Kind, class Self>
  static auto* get_if(Self& self) {
    constexpr bool kIsBoxed = std::is_same_v<Kind, PathQuery> || std::is_same_v<Kind, Command>;
    auto* held = std::get_if<std::conditional_t<kIsBoxed, Boxed<Kind>, Kind>>(&self.kind_);
    return held != nullptr ? &unboxed(*held) : nullptr;
  }

  friend bool operator==(const Statement&, const Statement&) = default;

 private:
  template <class Held>
  static auto& unboxed(Held& held) {
    if constexpr (requires { *held; }) {
      return *held;
    } else {
      return held;
    }
  }

  std::variant<Edit, Boxed<PathQuery>, Boxed<Command>, Tick> kind_;
};

/// As match() for a variant.
template <class AnyStatement, class... Cases>
requires std::same_as<std::remove_cvref_t<AnyStatement>, Statement>
decltype(auto) match(AnyStatement&& statement, Cases... cases) {
  return Statement::visit(statement, Overloaded<Cases...>{std::move(cases)...});
}

/// The statement as this kind of statement or command; null if it is another.
template <class Kind, class AnyStatement>
auto* as(AnyStatement& statement) {
  if constexpr (std::is_constructible_v<Command, Kind> && !std::is_same_v<Kind, Command>) {
    return std::get_if<Kind>(Statement::get_if<Command>(statement));
  } else {
    return Statement::get_if<Kind>(statement);
  }
}

/// Whether a subject answers it: a `path`, a `tick` or a `settle`.
inline bool is_query(const Statement& statement) {
  return match(
      statement, [](const Edit&) { return false; }, [](const Command&) { return false; },
      [](const PathQuery&) { return true; }, [](const Tick&) { return true; });
}

inline bool is_for_a_crowd(const Statement& statement) {
  return match(
      statement, [](const Edit&) { return false; }, [](const PathQuery&) { return false; },
      [](const Command&) { return true; }, [](const Tick&) { return true; });
}

}  // namespace hullwalk::farm
