#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <filesystem>

#include "store/records.hpp"

namespace hullwalk::farm {

inline constexpr int kSchemaVersion = 1;

/// Opens a farm database, making or upgrading it as needed. Throws InputError for a file that is no
/// such database or comes from a newer version.
SQLite::Database open_database(const std::filesystem::path& file);

/// The same for a database that must stay at the version it has.
SQLite::Database open_unchanged(const std::filesystem::path& file);

/// Holds the home's one write lock, across processes, until it commits or is destroyed.
class WriteTransaction {
 public:
  explicit WriteTransaction(SQLite::Database& database);
  WriteTransaction(const WriteTransaction&) = delete;
  WriteTransaction& operator=(const WriteTransaction&) = delete;
  ~WriteTransaction();

  void commit();
  /// Commits what there is, and goes on. Another process may get a turn in between.
  void checkpoint();

 private:
  SQLite::Database& database_;
  bool committed_ = false;
};

/// Empty if the database has none for this case.
Details details_in(const SQLite::Database& database, const std::string& signature);

/// A statement with its parameters bound in order.
template <class... Values>
SQLite::Statement bound(const SQLite::Database& database, const char* sql,
                        const Values&... values) {
  SQLite::Statement statement(database, sql);
  [[maybe_unused]] int index = 0;
  (statement.bind(++index, values), ...);
  return statement;
}

}  // namespace hullwalk::farm
