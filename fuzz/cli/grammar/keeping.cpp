// The commands that browse and tend a home.

#include "cli/grammar/command_line.hpp"

namespace hullwalk::farm {

void CommandLine::add_list() {
  CLI::App* sub =
      add("list", "List the suite's cases, the most urgent first",
          "Example:\n  hullwalk list --state new --state regressed", list_command, list_);
  repeatable(sub, "--state", list_.states, "STATE", "Only new, regressed, flaky, known or fixed")
      ->check(CLI::IsMember({"new", "regressed", "flaky", "known", "fixed"}).description(""));
  sub->add_option("--subject", list_.subject, "Only those found in this subject")
      ->type_name("NAME");
  sub->add_option("--invariant", list_.invariant, "Only this invariant, or an area such as hull")
      ->type_name("ID");
}

void CommandLine::add_show() {
  CLI::App* sub =
      add("show", "Show one case: its failure, picture, log and how to run it",
          "Example:\n  hullwalk show legacy-path-valid-through-obstacle", show_command, show_);
  sub->add_option("CASE", show_.name, "A signature, a part of one, or a case file")
      ->type_name("")
      ->required();
  sub->add_option("--svg", show_.svg, "Write the picture here")->type_name("OUT");
}

void CommandLine::add_group() {
  CLI::App* sub = add("group", "Merge findings that are one fault, or split one that is two",
                      "Examples:\n  hullwalk group merge A B C     B and C count as A from now on\n"
                      "  hullwalk group split B         undoes that for B\n"
                      "  hullwalk group split A FILE    FILE falls into A, but is another fault",
                      group_command, group_);
  sub->add_option("ACTION", group_.action, "merge or split")
      ->type_name("")
      ->required()
      ->check(CLI::IsMember({"merge", "split"}).description(""));
  sub->add_option("CASE", group_.name, "A signature, a part of one, or a case file")
      ->type_name("")
      ->required();
  sub->add_option("MORE", group_.others, "The cases to merge, or the file to split off")
      ->type_name("");
  add_subject_options(sub, "all");
}

void CommandLine::add_report() {
  CLI::App* sub =
      add("report", "Write the HTML report, JUnit XML and a Markdown summary",
          "Every campaign, triage and merge ends by doing this.", report_command, report_);
  sub->add_option("-o,--out", report_.out, "The folder (default: .hullwalk/report in the home)")
      ->type_name("DIR");
}

void CommandLine::add_corpus() {
  CLI::App* sub = add("corpus", "Count, prune and promote libFuzzer's inputs; measure coverage",
                      "Actions:\n  stats     inputs and the edges that they cover (the default)\n"
                      "  prune     remove grown inputs that add no coverage\n"
                      "  promote   move those that cover new edges into corpus/\n"
                      "  coverage  the engine's lines and branches, by llvm-cov",
                      corpus_command, corpus_);
  sub->add_option("ACTION", corpus_.action, "stats, prune, promote or coverage")
      ->type_name("")
      ->check(CLI::IsMember({"stats", "prune", "promote", "coverage"}).description(""));
  repeatable(sub, "--target", corpus_.targets, "NAME", "Only this target, such as walk");
}

void CommandLine::add_merge() {
  CLI::App* sub = add("merge", "Add other homes' cases, corpus and history to this one",
                      "The order does not matter, and merging again changes "
                      "nothing.\n\nExample:\n  hullwalk merge shards/*",
                      merge_command, merge_);
  sub->add_option("HOME", merge_.homes, "The homes to add; they stay as they are")
      ->type_name("")
      ->required();
}

}  // namespace hullwalk::farm
