#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <filesystem>

#include "store/records.hpp"

namespace hullwalk::farm {

inline constexpr int kSchemaVersion = 4;

/// Opens a farm database, making or upgrading it as needed. Throws InputError for a file that is no
/// such database or comes from a newer version.
SQLite::Database open_database(const std::filesystem::path& file);

/// The same for a database that must stay at the version it has.
SQLite::Database open_unchanged(const std::filesystem::path& file);

/// A copy in memory at today's schema, or an empty database if there is no file.
SQLite::Database open_copy(const std::filesystem::path& file);

/// The file, what is wrong with it, and what to do.
std::string explain(const SQLite::Exception& error, const std::filesystem::path& file);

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

template <class Value>
void bind_value(SQLite::Statement& statement, int index, const Value& value) {
  if constexpr (std::is_same_v<Value, std::uint64_t>) {
    statement.bind(index, static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<Value, std::optional<double>>) {
    // What is not bound is NULL.
    if (value) statement.bind(index, *value);
  } else {
    statement.bind(index, value);
  }
}

/// A statement with its parameters bound in order.
template <class... Values>
SQLite::Statement bound(const SQLite::Database& database, const char* sql,
                        const Values&... values) {
  SQLite::Statement statement(database, sql);
  [[maybe_unused]] int index = 0;
  (bind_value(statement, ++index, values), ...);
  return statement;
}

inline std::string text_in(const SQLite::Statement& row, int column) {
  return row.getColumn(column).getString();
}

inline std::uint64_t count_in(const SQLite::Statement& row, int column) {
  return static_cast<std::uint64_t>(row.getColumn(column).getInt64());
}

inline std::optional<double> real_in(const SQLite::Statement& row, int column) {
  return row.isColumnNull(column) ? std::nullopt : std::optional(row.getColumn(column).getDouble());
}

}  // namespace hullwalk::farm
