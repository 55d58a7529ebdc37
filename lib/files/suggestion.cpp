#include "files/suggestion.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace summbv {
namespace {

/// Case and the marks between words do not count: `Array_Size` is `arraysize`.
std::string lettersOf(std::string_view word) {
  std::string letters;
  for (const unsigned char c : word)
    if (c != '-' && c != '_' && c != ':') letters += static_cast<char>(std::tolower(c));
  return letters;
}

/// A swap of two neighbours is one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last = before;
  std::vector<std::size_t> row = before;
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({last[j + 1] + 1, row[j] + 1, last[j] + (a[i] != b[j])});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], before[j - 1] + 1);
    }
  }
  return row.back();
}

} // namespace

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string typed = lettersOf(word);
  auto distance = [&](std::string_view candidate) {
    const std::string name = lettersOf(candidate);
    // A name that is cut short, or spelled out as in `-function`.
    const bool isPrefix =
        std::min(typed.size(), name.size()) > 2 && (name.starts_with(typed) || typed.starts_with(name));
    const std::size_t edits = editDistance(typed, name);
    return std::pair(isPrefix ? std::min<std::size_t>(edits, 1) : edits, edits);
  };
  auto nearest = std::ranges::min_element(candidates, {}, distance);
  if (nearest == candidates.end() || distance(*nearest).first > std::min<std::size_t>(typed.size() / 2, 3))
    return "";
  return "; did you mean '" + std::string(*nearest) + "'?";
}

} // namespace summbv
