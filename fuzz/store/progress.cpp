// What one campaign hands on to the next: the inputs that subjects have passed, and how far the
// driver `exhaustive` has come.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <iterator>
#include <sstream>
#include "store/database.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

void seed_home(const Home& into, const Home& from) {
  std::filesystem::create_directories(into.root);
  for (const auto folder : {&Home::regressions, &Home::corpus, &Home::grown_corpus}) {
    for (const std::filesystem::path& file : files_under((from.*folder)())) {
      const std::filesystem::path copy =
          (into.*folder)() / file.lexically_relative((from.*folder)());
      std::filesystem::create_directories(copy.parent_path());
      std::filesystem::copy_file(file, copy, std::filesystem::copy_options::overwrite_existing);
    }
  }
  // A project's folder is where its file really lies.
  if (std::filesystem::exists(from.project_file())) {
    std::filesystem::remove(into.project_file());
    std::filesystem::create_symlink(std::filesystem::canonical(from.project_file()),
                                    into.project_file());
  }
  const Store parent(from, Store::Access::read);
  Store child(into);
  child.save_passed(parent.passed());
  child.save_sweeps(parent.sweeps());
}

void Store::save_passed(const std::vector<PassedInput>& changed,
                        const std::vector<PassedInput>& dropped) {
  WriteTransaction transaction(*database_);
  for (const PassedInput& input : dropped)
    bound(*database_, "DELETE FROM passed WHERE subject = ? AND digest = ?", input.subject,
          input.digest)
        .exec();
  for (const PassedInput& input : changed) {
    bound(*database_, R"sql(
        INSERT INTO passed VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
          SET time = excluded.time, stratum = excluded.stratum, answers = excluded.answers
          WHERE (excluded.time, excluded.answers, excluded.stratum) > (time, answers, stratum))sql",
          input.subject, input.digest, input.time, input.stratum, input.scene,
          fmt::format("{}", fmt::join(input.answers, " ")))
        .exec();
  }
  transaction.commit();
}

std::vector<PassedInput> Store::passed() const {
  std::vector<PassedInput> inputs;
  for (SQLite::Statement row(*database_, "SELECT * FROM passed ORDER BY subject, digest");
       row.executeStep();) {
    std::istringstream answers(text_in(row, 5));
    inputs.push_back(
        {text_in(row, 0),
         text_in(row, 1),
         row.getColumn(2).getInt64(),
         text_in(row, 3),
         text_in(row, 4),
         {std::istream_iterator<std::uint32_t>(answers), std::istream_iterator<std::uint32_t>()}});
  }
  return inputs;
}

void Store::save_sweeps(const std::vector<Sweep>& sweeps) {
  WriteTransaction transaction(*database_);
  for (const Sweep& sweep : sweeps) {
    bound(*database_, R"sql(
        INSERT INTO sweeps VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
          SET time = excluded.time, began = excluded.began, next = excluded.next,
              failures = excluded.failures, first_failure = excluded.first_failure
          WHERE (excluded.time, excluded.next) > (time, next))sql",
          sweep.subject, sweep.shard, sweep.shards, sweep.time, sweep.began, sweep.next,
          sweep.failures, sweep.first_failure)
        .exec();
  }
  transaction.commit();
}

std::vector<Sweep> Store::sweeps() const {
  std::vector<Sweep> sweeps;
  for (SQLite::Statement row(*database_, "SELECT * FROM sweeps ORDER BY subject, shards, shard");
       row.executeStep();) {
    sweeps.push_back({text_in(row, 0), count_in(row, 1), count_in(row, 2),
                      row.getColumn(3).getInt64(), row.getColumn(4).getInt64(), count_in(row, 5),
                      count_in(row, 6), count_in(row, 7)});
  }
  return sweeps;
}

}  // namespace hullwalk::farm
