#include "grammar.h"

#include <numeric>

namespace trust {

std::string Grammar::expand(const std::string& text, int depth) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '$') {
      result += text[i];
      continue;
    }
    const Rule& rule = rules_.at(text[++i]);
    const bool stops = rule.branches.empty() || depth <= 0 || random_() % 5 == 0;
    result += expand(deal(stops ? rule.leaves : rule.branches), depth - 1);
  }
  return result;
}

const std::string& Grammar::deal(const std::vector<std::string>& alternatives) {
  std::vector<std::size_t>& deck = decks_[&alternatives];
  if (deck.empty()) {
    deck.resize(alternatives.size());
    std::iota(deck.begin(), deck.end(), 0);
  }
  std::swap(deck[random_() % deck.size()], deck.back());
  const std::string& chosen = alternatives[deck.back()];
  deck.pop_back();
  return chosen;
}

} // namespace trust
