// The inputs of a function: the bounds that describe all of them, and the values that show one.
#pragma once

#include <summbv/job.h>

#include <initializer_list>
#include <map>

namespace summbv {

/// One number for each argument, by position. The last one repeats, so a single number is for all.
struct PerArgument {
  PerArgument() = default;
  PerArgument(std::uint64_t all) : values{all} {}
  PerArgument(std::initializer_list<std::uint64_t> each) : values(each) {}

  /// Leaves its argument as it would be with no values at all.
  static constexpr std::uint64_t unset = UINT64_MAX;

  std::vector<std::uint64_t> values;
};

/// Elements of a buffer that hold '1' instead of a variable.
struct ConcreteElements {
  std::vector<std::uint64_t> indices;
  /// This many more, chosen with a fixed seed.
  std::uint64_t count = 0;
};

/// Arguments are named as the concrete function names them, or counted from 1.
struct Bounds {
  /// Elements for each pointer argument that does not declare a length. Empty means 5.
  PerArgument arraySize;
  /// The index of each buffer's NUL. Empty: `char` and `void` buffers end in one.
  PerArgument nullBytes;
  /// Scalars are at most this, compared as unsigned.
  std::optional<std::uint64_t> maxValue;
  /// The scalars that `maxValue` bounds. Empty means all.
  std::vector<std::string> maxNames;
  /// A C constant for an argument, or "&" for the address of a zeroed variable.
  std::map<unsigned, std::string> defaultValues;
  std::map<unsigned, ConcreteElements> concreteElements;
  /// Preconditions: C expressions over the arguments.
  std::vector<std::string> assumptions;
  /// Groups of pointer arguments that may point anywhere into one buffer.
  std::vector<std::vector<std::string>> overlaps;
  std::vector<std::string> nullable;
  std::vector<std::string> unterminated;
  /// The most nodes in a list or tree.
  unsigned depth = 5;
  /// A bound of its own for a scalar to which `maxValue` does not apply.
  std::map<unsigned, std::uint64_t> maxValues;
};

/// The bounds of one argument, as in SummBoundVerify's `argspec.yaml`. The members mean what `Bounds`'s do.
struct ArgumentBounds {
  std::string name;
  std::optional<std::uint64_t> size;
  std::optional<std::uint64_t> nullByte;
  std::optional<std::uint64_t> maxValue;
  std::optional<std::string> defaultValue;
  std::optional<ConcreteElements> concreteElements;
  /// For errors.
  SourceLocation where;
};

/// A C value.
struct Datum {
  /// `PartOfPointer` is an element of a narrower type that a pointer has been stored over. Its text is
  /// `<dest+2>`, and its bytes are 0.
  enum class Kind { Integer, Character, Float, Pointer, Array, Structure, Unset, PartOfPointer };

  Kind kind = Kind::Integer;
  /// Of the argument, field or variable; empty for an element.
  std::string name;
  /// As C spells it in a cast: `const char *`, `struct node`.
  std::string type;
  /// A scalar as a person would type it: `-3`, `'a'`, `0.5`, `NAN`, `NULL`, `dest+2`.
  std::string text;
  /// The value as it lies in memory, lowest byte first. Unset bits are 0.
  std::vector<std::uint8_t> bytes;
  /// The buffer that a pointer, or an integer made from one, points into, and how many bytes in.
  std::string target;
  std::int64_t offset = 0;
  /// Elements or fields.
  std::vector<Datum> parts;

  friend bool operator==(const Datum&, const Datum&) = default;
};

/// An object that pointers point into.
struct Buffer {
  enum class Kind { Input, Heap, Static };

  Kind kind = Kind::Input;
  /// An identifier. An input is named after the way to it: `s`, `list_next`, `argv_0`.
  std::string name;
  /// `char` for `void`.
  std::string elementType;
  std::vector<Datum> elements;
  /// Where an input must lie, if the code looks at its address.
  std::optional<std::uint64_t> address;
  bool freed = false;
  /// A literal or a constant.
  bool readOnly = false;

  friend bool operator==(const Buffer&, const Buffer&) = default;
};

/// One input of a function.
struct Input {
  std::vector<Datum> arguments;
  std::vector<Buffer> buffers;
  /// `errno` and shared globals, where they matter.
  std::vector<Datum> globals;
};

} // namespace summbv
