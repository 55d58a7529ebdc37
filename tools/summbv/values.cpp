#include "values.h"

#include <charconv>

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t mostTests = 4096;
constexpr Range argumentPositions{1, 1024};

std::string inQuotes(std::string_view text) { return "'" + std::string(text) + "'"; }

/// Reads the Python literals that SummBoundVerify takes: numbers, strings, lists and dictionaries.
class Scanner {
public:
  explicit Scanner(std::string_view text) : all_(text), rest_(text) {}

  bool atEnd() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return rest_.empty();
  }

  bool sees(std::string_view characters) {
    return !atEnd() && characters.find(rest_[0]) != std::string_view::npos;
  }

  bool take(char c) {
    if (!sees({&c, 1})) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char c) {
    if (!take(c)) fail(inQuotes({&c, 1}));
  }

  /// A string's contents, or else the text up to one of `stops`, which is what a shell leaves of a string.
  std::string value(std::string_view stops = " \t,:[]{}") {
    if (sees("'\"")) return string();
    std::string_view word = rest_.substr(0, rest_.find_first_of(stops));
    if (word.empty()) fail("a value");
    rest_.remove_prefix(word.size());
    return std::string(word.substr(0, word.find_last_not_of(" \t") + 1));
  }

  /// Reads items with commas between them, up to and including `close`.
  void items(char close, const std::function<void()>& readItem) {
    while (!take(close)) {
      readItem();
      if (!take(',') && !sees({&close, 1})) fail("',' or " + inQuotes({&close, 1}));
    }
  }

private:
  /// Only the quote and the backslash are unescaped: the rest is C's to read.
  std::string string() {
    char quote = rest_[0];
    std::string text;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == quote) {
        rest_.remove_prefix(i + 1);
        return text;
      }
      if (rest_[i] == '\\' && i + 1 < rest_.size() && (rest_[i + 1] == quote || rest_[i + 1] == '\\')) ++i;
      text += rest_[i];
    }
    rest_ = {};
    fail("a closing quote");
  }

  [[noreturn]] void fail(const std::string& expected) const {
    throw Error("expected " + expected +
                (rest_.empty() ? " at the end of " : " at " + inQuotes(rest_) + " in ") + std::string(all_));
  }

  std::string_view all_;
  std::string_view rest_;
};

/// `5`, or each of `1..8`, after `earlier` tests.
std::vector<std::uint64_t> expand(std::string_view word, Range range, std::size_t earlier) {
  std::size_t dots = word.find("..");
  if (dots == std::string_view::npos) return {parseNumber(word, range)};
  std::uint64_t first = parseNumber(word.substr(0, dots), range);
  std::uint64_t last = parseNumber(word.substr(dots + 2), range);
  if (last < first) throw Error("the range " + std::string(word) + " is empty");
  if (last - first >= mostTests - std::min<std::uint64_t>(earlier, mostTests))
    throw Error("the range " + std::string(word) + " makes more than " + std::to_string(mostTests) +
                " tests");
  std::vector<std::uint64_t> numbers;
  for (std::uint64_t i = 0; i <= last - first; ++i) numbers.push_back(first + i);
  return numbers;
}

template <typename Value>
std::vector<std::map<unsigned, Value>> parseDictionaries(std::string_view text,
                                                         Value (*readValue)(Scanner&)) {
  if (!text.starts_with('{'))
    throw Error(inQuotes(text) + " is not of the form {ARGUMENT:VALUE}; in a shell, put quotes around it");
  std::vector<std::map<unsigned, Value>> tests;
  for (Scanner scanner(text); !scanner.atEnd();) {
    auto& test = tests.emplace_back();
    scanner.expect('{');
    scanner.items('}', [&] {
      auto position = static_cast<unsigned>(parseNumber(scanner.value(), argumentPositions));
      scanner.expect(':');
      if (!test.emplace(position, readValue(scanner)).second)
        throw Error("argument " + std::to_string(position) + " has two values");
    });
  }
  return tests;
}

/// A quoted number is a count, and a bare one in a list is an index.
ConcreteElements readConcreteElements(Scanner& scanner) {
  ConcreteElements elements;
  if (!scanner.take('[')) return {.count = parseNumber(scanner.value())};
  scanner.items(']', [&] {
    if (scanner.sees("'\""))
      elements.count = parseNumber(scanner.value());
    else
      elements.indices.push_back(parseNumber(scanner.value()));
  });
  return elements;
}

fs::file_status statusOf(const std::string& path) {
  std::error_code error;
  fs::file_status status = fs::status(path, error);
  if (error) throw Error("cannot read " + path + ": " + error.message());
  return status;
}

} // namespace

std::uint64_t parseNumber(std::string_view text, Range range) {
  bool isHex = text.starts_with("0x");
  const char* last = text.data() + text.size();
  std::uint64_t number = 0;
  auto [end, error] = std::from_chars(text.data() + (isHex ? 2 : 0), last, number, isHex ? 16 : 10);
  if (error != std::errc() || end != last || number < range.least || number > range.most)
    throw Error(inQuotes(text) + " is not a whole number from " + std::to_string(range.least) + " to " +
                std::to_string(range.most));
  return number;
}

std::chrono::duration<double> parseSeconds(std::string_view text) {
  constexpr double most = 1e9; // A clock's 64 bits of nanoseconds can still add it.
  double seconds = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (error != std::errc() || end != text.data() + text.size() || !(seconds > 0 && seconds <= most))
    throw Error(inQuotes(text) + " is not a number of seconds above 0 and at most 1e9");
  return std::chrono::duration<double>(seconds);
}

std::uint64_t parseBytes(std::string_view text) {
  std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == 0) throw Error(inQuotes(text) + " is not a size such as 512M or 4G");
  int shift = digits == text.size()
                  ? 20
                  : parseChoice<int>(text.substr(digits),
                                     {{"K", 10}, {"M", 20}, {"G", 30}, {"KB", 10}, {"MB", 20}, {"GB", 30}});
  return parseNumber(text.substr(0, digits), {1, std::uint64_t{1} << (50 - shift)}) << shift;
}

std::vector<std::uint64_t> parseNumbers(std::string_view text, Range range) {
  std::vector<std::uint64_t> tests;
  for (Scanner scanner(text); !scanner.atEnd();)
    std::ranges::copy(expand(scanner.value(" \t"), range, tests.size()), std::back_inserter(tests));
  return tests;
}

std::vector<PerArgument> parsePerArgument(std::string_view text, Range range) {
  std::vector<PerArgument> tests;
  for (Scanner scanner(text); !scanner.atEnd();) {
    if (!scanner.take('[')) {
      for (std::uint64_t number : expand(scanner.value(" \t"), range, tests.size()))
        tests.emplace_back(number);
      continue;
    }
    // A list goes by position, so 0 may hold the place of an argument that is no pointer.
    std::vector<std::uint64_t>& values = tests.emplace_back().values;
    scanner.items(']', [&] { values.push_back(parseNumber(scanner.value(), {0, range.most})); });
    if (values.empty()) throw Error("a list needs at least one number");
  }
  return tests;
}

std::vector<std::map<unsigned, std::string>> parseDefaultValues(std::string_view text) {
  return parseDictionaries<std::string>(text, [](Scanner& scanner) { return scanner.value(",}"); });
}

std::vector<std::map<unsigned, ConcreteElements>> parseConcreteElements(std::string_view text) {
  return parseDictionaries(text, readConcreteElements);
}

std::vector<std::string> parseNames(std::string_view text) {
  std::vector<std::string> names;
  for (Scanner scanner(text); !scanner.atEnd(); scanner.take(',')) names.push_back(scanner.value());
  return names;
}

fs::path existingFile(const std::string& path) {
  if (fs::is_directory(statusOf(path))) throw Error(path + " is a folder, not a file");
  return path;
}

fs::path existingFolder(const std::string& path) {
  if (!fs::is_directory(statusOf(path))) throw Error(path + " is not a folder");
  return path;
}

} // namespace summbv::tool
