// The values of options. Each parser throws Error, with no place, on what it cannot read.
#pragma once

#include <summbv/inputs.h>

#include <algorithm>

namespace summbv::tool {

struct Range {
  std::uint64_t least = 0;
  std::uint64_t most = UINT64_MAX;
};

constexpr Range arraySizes{1, 1 << 20};
constexpr Range arrayIndices{0, arraySizes.most - 1};

/// Decimal, or hexadecimal after `0x`.
std::uint64_t parseNumber(std::string_view text, Range range = {});
std::chrono::duration<double> parseSeconds(std::string_view text);
/// A number with K, M or G; mebibytes without one.
std::uint64_t parseBytes(std::string_view text);

/// One for each test, from `3 5 7` or `1..8`.
std::vector<std::uint64_t> parseNumbers(std::string_view text, Range range);
/// The same, where a test may also have a list such as `[5,7]`.
std::vector<PerArgument> parsePerArgument(std::string_view text, Range range);
/// One for each test, from `{1:'NULL', 2:'&'} {1:0}`.
std::vector<std::map<unsigned, std::string>> parseDefaultValues(std::string_view text);
/// One for each test, from `{1:[0,1]}`, `{1:['2']}` or `{1:'2'}`.
std::vector<std::map<unsigned, ConcreteElements>> parseConcreteElements(std::string_view text);
/// Names with commas or spaces between them.
std::vector<std::string> parseNames(std::string_view text);

std::filesystem::path existingFile(const std::string& path);
std::filesystem::path existingFolder(const std::string& path);

/// One of some words, in either case.
template <typename Value>
Value parseChoice(std::string_view text, std::initializer_list<std::pair<std::string_view, Value>> choices) {
  auto lower = [](unsigned char c) { return std::tolower(c); };
  std::string names;
  for (const auto& [name, value] : choices) {
    if (std::ranges::equal(name, text, {}, lower, lower)) return value;
    names.append(names.empty() ? "" : ", ").append(name);
  }
  throw Error("'" + std::string(text) + "' is not one of " + names);
}

} // namespace summbv::tool
