// The scalars that a C value is made of.
#pragma once

#include "memory/contents.h"
#include "program/type.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace summbv::inputs {

using memory::Value;
using program::Type;
using term::Term;
using term::Word;

struct Scalar {
  const Type* type = nullptr;
  /// In bytes, from the start of the object.
  Word offset = 0;
  /// A bit-field starts part of the way into its first byte.
  unsigned lowBit = 0;
  unsigned width = 0;
  /// One of a union's members, which may all be partly unset.
  bool isInUnion = false;

  static Scalar of(const Type& type, Word offset) { return {&type, offset, 0, type.width}; }
  static Scalar of(const program::Field& field, Word base);

  Value read(memory::Values& values, const memory::Contents& contents) const;
};

inline bool isScalar(const Type& type) { return type.width != 0; }
inline bool isInteger(const Type& type) {
  return type.kind == Type::Kind::Integer || type.kind == Type::Kind::Bool;
}

/// What a `void` buffer, or memory of no known type, is made of.
const Type& byteType();
const Type& intType();
/// What a pointer's buffer is made of.
const Type& elementOf(const Type& pointer);

/// The last member of a structure, if it is an array that runs on past it: a flexible one, or one of a single
/// element with padding after it.
const program::Field* openEndOf(const Type& type);

/// What a block of `size` bytes is an array of, given what a pointer to it points to. That is bytes where the
/// type does not fit, and for a structure with an open end, one whose last member fills the block.
class BlockType {
public:
  BlockType(const Type& pointee, Word size);
  BlockType(const BlockType&) = delete;

  const Type& element() const { return *element_; }

private:
  const Type* element_;
  Type stretched_;
  Type end_;
};

/// Visits all but the padding of a value at `offset`, in order. The members of a union overlap.
void forEachScalar(const Type& type, Word offset, llvm::function_ref<void(const Scalar&)> visit,
                   bool isInUnion = false);

/// The same for the elements of an array that meet these stretches of its bytes; for all if there are none
/// to go by.
void forEachScalarIn(const Type& element, Word size, const std::optional<std::vector<term::Range>>& stretches,
                     llvm::function_ref<void(const Scalar&)> visit);

} // namespace summbv::inputs
