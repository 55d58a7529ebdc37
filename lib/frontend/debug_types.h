// Debug information -> C types.
#pragma once

#include "frontend/source.h"
#include "program/type.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>

namespace llvm {
class DIBasicType;
class DICompositeType;
class DIType;
} // namespace llvm

namespace summbv::frontend {

/// Owns the types of one unit.
class DebugTypes {
public:
  DebugTypes(unsigned pointerSize, const PackedAlignments& packed)
      : pointerSize_(pointerSize), packed_(packed) {}

  /// Null stands for `void`.
  const program::Type& get(const llvm::DIType* node);

  // For values that have no debug information.
  const program::Type& integer(unsigned width, bool isSigned);
  const program::Type& floating(unsigned width);

private:
  const program::Type& convert(const llvm::DIType* node);
  program::Type& create(const llvm::DIType* node);
  program::Type& basic(const llvm::DIBasicType& node);
  program::Type& complex(const program::Type& part);
  program::Type& array(const llvm::DICompositeType& node);
  program::Type& record(const llvm::DICompositeType& node);
  program::Type& scalar(program::Type::Kind kind, std::uint64_t size, unsigned width);
  program::Type& add(program::Type type);

  unsigned pointerSize_;
  const PackedAlignments& packed_;
  std::deque<program::Type> types_;
  llvm::DenseMap<const llvm::DIType*, const program::Type*> converted_;
  /// Pointers and what they point to. Every cycle has a pointer, so all else is converted depth first.
  std::vector<std::pair<program::Type*, const llvm::DIType*>> pendingPointers_;
  unsigned depth_ = 0;
};

} // namespace summbv::frontend
