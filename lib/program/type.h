// C types, and how a function's C signature maps to its registers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace summbv::program {

struct Type;

struct Field {
  /// Empty for an anonymous structure or union.
  std::string name;
  const Type* type = nullptr;
  std::uint64_t bitOffset = 0;
  /// 0 unless it is a bit-field.
  std::uint32_t bitWidth = 0;
};

/// Typedefs and qualifiers show only in `spelling`. Enumerations are integers, vectors are arrays, and a
/// complex number is a structure of `real` and `imag`. The program owns its types, which may form cycles.
struct Type {
  enum class Kind : std::uint8_t {
    Void,
    Bool,
    Integer,
    Float,
    Pointer,
    Array,
    Structure,
    Union,
    Function,
    Opaque
  };

  Kind kind = Kind::Void;
  /// As in a cast: `const char *`, `size_t`, `struct node`.
  std::string spelling;
  /// In bytes, with padding. 0 for void, functions and opaque (incomplete) types.
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  /// The bits of a scalar that hold its value: 80 for `long double`, 8 for `_Bool`.
  std::uint32_t width = 0;
  bool isSigned = false;
  /// `char` itself, neither `signed char` nor `unsigned char`.
  bool isPlainChar = false;
  /// What a pointer points to, or an array's element.
  const Type* element = nullptr;
  /// Of an array; 0 for a flexible member.
  std::uint64_t count = 0;
  std::vector<Field> fields;
  /// Tells structures and unions apart: the same for every qualified or typedef'd spelling of one.
  const Type* canonical = nullptr;
};

/// How a C value travels in or out of a function.
struct Passing {
  /// `width` bits of the value, from byte `offset`. It may reach past the value's end.
  struct Piece {
    std::uint32_t offset = 0;
    std::uint32_t width = 0;
  };

  /// One register for each, in order. None for void, an empty structure, or an indirect value.
  std::vector<Piece> pieces;
  /// One register holds the value's address. For a result, that is the first parameter.
  bool indirect = false;
};

struct Parameter {
  /// `arg1`, `arg2` and so on where the source gives none.
  std::string name;
  const Type* type = nullptr;
  Passing passing;
  /// The 8 of `char s[8]`.
  std::optional<std::uint64_t> declaredLength;
};

struct Signature {
  const Type* result = nullptr;
  Passing resultPassing;
  std::vector<Parameter> parameters;
  bool variadic = false;
};

} // namespace summbv::program
