// How a value of an LLVM type breaks down into registers.
#pragma once

#include <llvm/IR/DataLayout.h>

#include <stdexcept>

namespace summbv::frontend {

/// Names what cannot be decoded, as a noun phrase. It never leaves the front end.
class UnsupportedConstruct : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A scalar or a vector within a value.
struct Leaf {
  std::uint64_t offset = 0;
  /// Of each lane.
  unsigned width = 0;
  unsigned lanes = 1;

  std::uint64_t offsetOf(unsigned lane) const { return offset + std::uint64_t{lane} * width / 8; }
  Leaf asInteger() const { return {offset, width * lanes, 1}; }
  /// A vector of 64 bits or less is what the ABI makes of a small structure, so it travels whole.
  Leaf inCalls() const { return width * lanes <= 64 ? asInteger() : inMemory(); }
  /// Lanes that are not whole bytes are packed.
  Leaf inMemory() const { return width % 8 == 0 ? *this : asInteger(); }
};

/// In order. None for `void`.
llvm::SmallVector<Leaf, 2> leavesOf(llvm::Type& type, const llvm::DataLayout& layout);

/// The width of each register of a value.
llvm::SmallVector<unsigned, 2> widthsOf(llvm::Type& type, const llvm::DataLayout& layout);

} // namespace summbv::frontend
