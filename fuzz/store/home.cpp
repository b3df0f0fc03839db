#include "store/home.hpp"

#include <algorithm>

#include "scene/words.hpp"

namespace hullwalk::farm {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder, const std::string& extension) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    std::error_code gone;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(gone) &&
               (extension.empty() || lower_case(entry->path().extension().string()) == extension)) {
      files.push_back(entry->path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

void seed_home(const Home& into, const Home& from) {
  fs::create_directories(into.root);
  for (const auto folder : {&Home::regressions, &Home::corpus, &Home::grown_corpus}) {
    for (const fs::path& file : files_under((from.*folder)())) {
      const fs::path copy = (into.*folder)() / file.lexically_relative((from.*folder)());
      fs::create_directories(copy.parent_path());
      fs::copy_file(file, copy, fs::copy_options::overwrite_existing);
    }
  }
}

}  // namespace hullwalk::farm
