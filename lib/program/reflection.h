// The functions of the reflection API.
#pragma once

#include <cstdint>
#include <string_view>

namespace summbv::program {

struct ReflectionFunction {
  /// A word is as wide as a pointer, and unsigned.
  enum class Result : std::uint8_t { Void, Char, Int, Word, Pointer };

  /// Without the `__` prefix. Every spelling of `_assert` has that name.
  std::string_view name;
  /// Each is a word.
  unsigned operandCount = 0;
  Result result = Result::Void;
};

/// By its name with or without the `__` prefix. Null for any other name, and for plain `assert`, which is
/// `_assert` only where nothing defines it.
const ReflectionFunction* findReflectionFunction(std::string_view name);

bool isReflectionFunction(std::string_view name);

} // namespace summbv::program
