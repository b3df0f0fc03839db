// Bisection between two cells: over their differences, and over their objects.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bisect/bisect.hpp"
#include "bisect/differences.hpp"
#include "bisect/objects.hpp"
#include "platform/scratch_folder.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

// Every pair and triple of eight differences. A link is far cheaper than a build.
constexpr std::size_t kMostExtraBuilds = 84;
constexpr std::size_t kMostExtraLinks = 300;

Classifier classifier_between(const BisectContext& context, const Cell& good, const Cell& bad) {
  return {context.criterion, [&] { return Candidate{context.builder.build(good, context.jobs)}; },
          [&] { return Candidate{context.builder.build(bad, context.jobs)}; }};
}

std::string list_of(const std::vector<Culprit>& suspects, const Subset& chosen) {
  std::string text;
  for (const std::size_t index : chosen) text += (text.empty() ? "" : "; ") + suspects[index].text;
  return text;
}

/// Takes out of the set those members that it needs only to build, such as the one compiler that
/// knows a flag.
Subset take_prerequisites(Subset& set,
                          const std::function<Classification::Kind(const Subset&)>& kind_of) {
  Subset prerequisites;
  Subset causes;
  for (const std::size_t member : set) {
    Subset others = set;
    std::erase(others, member);
    const bool is_needed_to_build =
        !others.empty() && kind_of(others) == Classification::Kind::unbuildable;
    (is_needed_to_build ? prerequisites : causes).push_back(member);
  }
  if (causes.empty() || prerequisites.empty() ||
      kind_of(prerequisites) != Classification::Kind::good)
    return {};
  set = causes;
  return prerequisites;
}

/// `make` builds the good cell with the chosen suspects taken from the bad one.
void narrow_down(const BisectContext& context, const Classifier& classifier,
                 const std::vector<Culprit>& suspects,
                 const std::function<Build(const Subset&)>& make, std::size_t most_extra_trials,
                 Bisection& bisection) {
  for (const Culprit& suspect : suspects) bisection.suspects.push_back(suspect.text);
  std::map<Subset, Classification::Kind> tried;
  const auto kind_of = [&](const Subset& chosen) {
    if (!tried.contains(chosen))
      tried[chosen] =
          context.try_build(classifier, {make(chosen)}, list_of(suspects, chosen), bisection);
    return tried[chosen];
  };
  const auto turns = [&](const Subset& chosen) {
    return kind_of(chosen) == Classification::Kind::bad;
  };
  SmallestSets found = find_smallest_sets(suspects.size(), turns, most_extra_trials);
  const Subset prerequisites = take_prerequisites(found.sets.front(), kind_of);
  bisection.is_exact = found.is_proven;
  if (found.sets.size() > 1) {
    bisection.conclusion = "Each of these is enough alone:";
  } else {
    bisection.conclusion =
        found.sets.front().size() == 1 ? "The cause is:" : "It takes all of these together:";
  }
  for (const Subset& set : found.sets) {
    bisection.culprits.emplace_back();
    for (const std::size_t index : set) {
      bisection.culprits.back().push_back(suspects[index]);
      bisection.conclusion += "\n  " + suspects[index].text;
    }
  }
  for (const std::size_t index : prerequisites) bisection.prerequisites.push_back(suspects[index]);
  if (!prerequisites.empty())
    bisection.conclusion +=
        "\nThat can be built only together with this, which is harmless alone:\n  " +
        list_of(suspects, prerequisites);
  if (!found.is_proven)
    bisection.conclusion += "\nNone can be left out, but not every smaller set was tried.";
}

/// Link-time optimization compiles all files as one.
Cell without_lto(Cell cell) {
  if (std::erase_if(cell.flags, [](const auto& flag) { return key_of_flag(flag) == "-flto"; }) > 0)
    cell.name += " without -flto";
  return cell;
}

class ObjectMixer {
 public:
  ObjectMixer(const BisectContext& context, const Classifier& classifier, Bisection& bisection)
      : context_(context), classifier_(classifier), bisection_(bisection) {}

  /// Returns why the files cannot be told, or nothing.
  std::string run(const Cell& good, const Cell& bad) {
    cell_ = without_lto(good);
    std::string obstacle = gather(good, Classification::Kind::good, good_objects_);
    if (obstacle.empty()) obstacle = gather(bad, Classification::Kind::bad, bad_objects_);
    if (!obstacle.empty()) return obstacle;
    const auto is_same_file = [](const Object& a, const Object& b) { return a.name == b.name; };
    if (!std::equal(good_objects_.begin(), good_objects_.end(), bad_objects_.begin(),
                    bad_objects_.end(), is_same_file))
      return "the two builds are not made of the same object files";

    Subset all;
    std::vector<Culprit> suspects;
    for (const Object& object : good_objects_) {
      all.push_back(all.size());
      suspects.push_back({object.source, object.source});
    }
    if (try_link({}, "no object of the bad build") != Classification::Kind::good)
      return "linked by the recipe's 'link', the good build is not good: " + last_ruling();
    const Classification::Kind whole = try_link(all, "every object of the bad build");
    if (whole == Classification::Kind::good)
      return "the bad build's objects are good when linked as the good build is, so the cause is "
             "in the link step";
    if (whole != Classification::Kind::bad)
      return "the bad build's objects do not work when linked as the good build is: " +
             last_ruling();
    narrow_down(
        context_, classifier_, suspects, [&](const Subset& chosen) { return link(chosen); },
        kMostExtraLinks, bisection_);
    return "";
  }

 private:
  std::string gather(const Cell& cell, Classification::Kind wanted, std::vector<Object>& objects) {
    const Build build = context_.builder.build_file_by_file(without_lto(cell), context_.jobs);
    if (build.cell.name != cell.name &&
        context_.try_build(classifier_, {build}, build.cell.name, bisection_) != wanted) {
      return fmt::format(
          "{} is {} only with link-time optimization, which compiles all files as one", cell.name,
          name_of(wanted));
    }
    objects = objects_of(build.folder, context_.builder.matrix().recipe);
    return objects.empty() ? "the build leaves no .o or .obj files in $BUILD" : "";
  }

  /// The linker takes an inline function from the first object that has it, so the bad go first.
  Build link(const Subset& chosen) {
    std::vector<fs::path> files;
    for (const std::size_t index : chosen) files.push_back(bad_objects_[index].file);
    for (std::size_t i = 0; i < good_objects_.size(); ++i) {
      if (!std::binary_search(chosen.begin(), chosen.end(), i))
        files.push_back(good_objects_[i].file);
    }
    return context_.builder.link(cell_, files, folder_.emplace().path());
  }

  Classification::Kind try_link(const Subset& chosen, const std::string& tried) {
    return context_.try_build(classifier_, {link(chosen)}, tried, bisection_);
  }

  std::string last_ruling() const {
    const Classification& classification = bisection_.steps.back().classification;
    return classification.note.empty() ? std::string(name_of(classification.kind))
                                       : classification.note;
  }

  const BisectContext& context_;
  const Classifier& classifier_;
  Bisection& bisection_;
  Cell cell_;
  std::vector<Object> good_objects_;
  std::vector<Object> bad_objects_;
  std::optional<ScratchFolder> folder_;
};

}  // namespace

Bisection bisect_flags(const BisectContext& context, const Cell& good, const Cell& bad) {
  const Cell from = spelled_out(context.builder.matrix(), good, bad);
  const Cell to = spelled_out(context.builder.matrix(), bad, good);
  std::vector<Culprit> suspects;
  for (const Difference& difference : differences_between(from, to))
    suspects.push_back({difference.name, difference.text()});
  if (suspects.empty())
    throw InputError(fmt::format("{} and {} do not differ in any way", good.name, bad.name));
  const Classifier classifier = classifier_between(context, good, bad);
  Bisection bisection{classifier.subject(), classifier.symptom()};
  const auto make = [&](const Subset& chosen) {
    return context.builder.build(mixture(from, to, chosen), context.jobs);
  };
  narrow_down(context, classifier, suspects, make, kMostExtraBuilds, bisection);
  return bisection;
}

Bisection bisect_files(const BisectContext& context, const Cell& good, const Cell& bad) {
  const std::string refusal = "The files cannot be told: ";
  if (good.target != bad.target) {
    return {.conclusion = fmt::format(
                "{}objects for {} and {} cannot be linked together. `bisect flags` tells whether "
                "the target matters; if not, choose two cells with one target.",
                refusal, good.target, bad.target)};
  }
  if (context.builder.matrix().recipe.link.empty())
    return {.conclusion = refusal + "the matrix file's subject has no 'link' command."};
  const Classifier classifier = classifier_between(context, good, bad);
  Bisection bisection{classifier.subject(), classifier.symptom()};
  const std::string obstacle = ObjectMixer(context, classifier, bisection).run(good, bad);
  if (!obstacle.empty()) bisection.conclusion = refusal + obstacle + ".";
  return bisection;
}

}  // namespace hullwalk::farm
