// Random text from a context-free grammar.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

namespace trust {

/// In any text, `$X` stands for an expansion of the rule for the letter X.
struct Rule {
  /// Taken at the depth limit, and now and then before it. They must not lead back to their own rule.
  std::vector<std::string> leaves;
  std::vector<std::string> branches;
};

class Grammar {
public:
  Grammar(std::map<char, Rule> rules, unsigned seed) : rules_(std::move(rules)), random_(seed) {}

  std::string expand(const std::string& text, int depth);

private:
  const std::string& deal(const std::vector<std::string>& alternatives);

  std::map<char, Rule> rules_;
  std::mt19937 random_;
  /// For each list, the alternatives that have not had their turn. So a short run still uses them all.
  std::map<const std::vector<std::string>*, std::vector<std::size_t>> decks_;
};

} // namespace trust
