#include "invariants/subject/stack_frame.hpp"

#include <algorithm>
#include <array>
#include <span>
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

bool starts_with_any(std::string_view text, std::span<const std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return text.starts_with(prefix); });
}

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// `void a::B<int>::f(int) const` becomes `a::B::f`: compilers differ in all the rest.
std::string bare_function(std::string_view signature) {
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  std::string name;
  int depth = 0;
  for (std::size_t i = 0; i < signature.size(); ++i) {
    const char c = signature[i];
    if (signature.substr(i).starts_with(kAnonymous)) {
      i += kAnonymous.size() - 1;
    } else if (c == '<' || c == '>') {
      if (depth == 0 && name.ends_with("operator")) break;
      depth += c == '<' ? 1 : -1;
    } else if (depth == 0) {
      const std::string_view rest = signature.substr(i);
      if (c == '(' || c == '[' || c == '.' || (c == ' ' && until(rest, "(") == rest) ||
          rest.starts_with(" /") || rest.starts_with(" (")) {
        break;
      }
      name += c;
      // What came before was the return type.
      if (c == ' ') name.clear();
    }
  }
  return name;
}

bool is_native_runtime(std::string_view function) {
  constexpr std::array<std::string_view, 14> kPrefixes{
      "_",        "std::",  "fuzzer::", "operator", "abort",  "raise",   "gsignal",
      "pthread_", "malloc", "calloc",   "realloc",  "memcpy", "memmove", "memset"};
  return function == "free" || starts_with_any(function, kPrefixes);
}

/// Without type arguments and the numbers that a compiler gives to lambdas: `A.B`1[T].<F>m__0`
/// becomes `A.B.F`, and `a.B.lambda$f$0` becomes `a.B.f`.
std::string bare_method(std::string_view method) {
  std::string name;
  for (std::string_view part : parts_of(until(method, "("), '.')) {
    if (part.starts_with("lambda$")) part = until(after(part, "$"), "$");
    // A class that holds a lambda's variables is named after its parent, or not at all.
    if (part.starts_with('<')) part = until(part.substr(1), ">");
    part = until(part, "`[]<+ ");
    if (!part.empty()) name.append(name.empty() ? "" : ".").append(part);
  }
  return name;
}

std::string function_of_node_frame(std::string_view frame) {
  const std::string_view place = frame.substr(frame.rfind(" (") + 2);
  constexpr std::array<std::string_view, 4> kBuiltIn{"node:", "internal/", "<anonymous>", "native"};
  if (starts_with_any(place, kBuiltIn) || mentions(place, "hullwalk-subject.js")) return {};
  for (const std::string_view word : {"async ", "new "}) {
    if (frame.starts_with(word)) frame.remove_prefix(word.size());
  }
  return std::string(until(frame, " "));
}

}  // namespace

std::string function_of_native_frame(std::string_view line) {
  const std::string function = bare_function(after(line, " in "));
  return is_native_runtime(function) ? "" : function;
}

std::string function_of_managed_frame(std::string_view line) {
  constexpr std::array<std::string_view, 11> kRuntimes{
      "java.",   "javax.",     "jdk.",  "sun.",      "kotlin.", "scala.",
      "System.", "Microsoft.", "Mono.", "Hullwalk.", "("};
  std::string_view frame = after(line, "at ");
  if (mentions(frame, " (") && frame.ends_with(')')) return function_of_node_frame(frame);
  if (!mentions(frame, "(") || starts_with_any(frame, kRuntimes)) return {};
  // Java puts the class loader and the module first.
  frame = until(frame, "(");
  return bare_method(frame.substr(frame.rfind('/') + 1));
}

std::string function_of_rust_frame(std::string_view line) {
  constexpr std::array<std::string_view, 4> kRuntimes{"core::", "std::", "alloc::", "_"};
  constexpr std::size_t kHashLength = std::string_view("::h0123456789abcdef").size();
  std::string_view name = after(line, ": ");
  if (mentions(name, " - ")) name = after(name, " - ");
  name = Words(name).take_rest();
  if (name.size() > kHashLength && name.substr(name.size() - kHashLength).starts_with("::h") &&
      name.rfind(':') == name.size() - kHashLength + 1)
    name.remove_suffix(kHashLength);
  name = name.substr(0, name.find("::{"));
  // `<a::B<T> as Trait>::f` is a::B::f.
  const std::string function =
      name.starts_with('<')
          ? std::string(until(name.substr(1), " <>")).append(name.substr(name.rfind('>') + 1))
          : bare_function(name);
  const bool has_a_crate =
      mentions(name.starts_with('<') ? until(name.substr(1), " <>") : name, "::");
  return !has_a_crate || starts_with_any(function, kRuntimes) ? "" : function;
}

std::string function_of_python_frame(std::string_view line) {
  return std::string(mentions(line, "hullwalk_subject.py\"") ? "" : after(line, ", in "));
}

}  // namespace hullwalk::farm
