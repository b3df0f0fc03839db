// What the store keeps of the build matrix and of bisections.

#include "store/database.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

void Store::save_cells(const Run& run, const std::vector<CellResult>& cells) {
  WriteTransaction transaction(*database_);
  int place = 0;
  for (const CellResult& cell : cells) {
    bound(*database_, "REPLACE INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?)", run.id, cell.name,
          place++, cell.build, static_cast<int>(cell.status), cell.reason, cell.log, cell.hash)
        .exec();
    for (const CellSubject& one : cell.subjects) {
      bound(*database_, "REPLACE INTO cell_subjects VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            run.id, cell.name, one.name, place++, one.floats, one.hash, one.paths, one.failures,
            one.difference, one.mean_length, one.mean_work)
          .exec();
    }
  }
  transaction.commit();
}

std::vector<CellResult> Store::cells(const Run& run) const {
  std::vector<CellResult> cells;
  for (SQLite::Statement row = bound(*database_, R"sql(
           SELECT name, build, status, reason, log, hash FROM cells WHERE run = ? ORDER BY place)sql",
                                     run.id);
       row.executeStep();) {
    cells.push_back({text_in(row, 0), text_in(row, 1), static_cast<CellStatus>(count_in(row, 2)),
                     text_in(row, 3), text_in(row, 4), text_in(row, 5)});
  }
  for (CellResult& cell : cells) {
    for (SQLite::Statement row = bound(*database_, R"sql(
             SELECT subject, floats, hash, paths, failures, difference, mean_length, mean_work
             FROM cell_subjects WHERE run = ? AND cell = ? ORDER BY place)sql",
                                       run.id, cell.name);
         row.executeStep();) {
      cell.subjects.push_back({text_in(row, 0), text_in(row, 1), text_in(row, 2), count_in(row, 3),
                               count_in(row, 4), text_in(row, 5), real_in(row, 6),
                               real_in(row, 7)});
    }
  }
  return cells;
}

void Store::save_bisection(const std::string& signature, const BisectionRecord& record) {
  bound(*database_, "REPLACE INTO bisections VALUES (?, ?, ?, ?, ?, ?)", signature, record.time,
        record.kind, record.good, record.bad, record.conclusion)
      .exec();
}

std::vector<BisectionRecord> Store::bisections(const std::string& signature) const {
  std::vector<BisectionRecord> records;
  for (SQLite::Statement row = bound(*database_, R"sql(
           SELECT time, kind, good, bad, conclusion FROM bisections
           WHERE signature = ? ORDER BY time, kind)sql",
                                     signature);
       row.executeStep();) {
    records.push_back({row.getColumn(0).getInt64(), text_in(row, 1), text_in(row, 2),
                       text_in(row, 3), text_in(row, 4)});
  }
  return records;
}

}  // namespace hullwalk::farm
