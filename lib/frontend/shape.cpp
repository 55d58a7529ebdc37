#include "frontend/shape.h"

#include <llvm/Support/raw_ostream.h>

namespace summbv::frontend {
namespace {

/// Leaves room for the double-width product of an overflow test in an instruction's `width`.
constexpr std::uint64_t maxLeafWidth = 1 << 14;
constexpr std::uint64_t maxValueSize = 1 << 16;

[[noreturn]] void reject(const llvm::Type& type) {
  std::string text = "a value of type ";
  llvm::raw_string_ostream stream(text);
  type.print(stream, false, /*NoDetails=*/true);
  throw UnsupportedConstruct(text);
}

void addLeaves(llvm::Type& type, std::uint64_t offset, const llvm::DataLayout& layout,
               llvm::SmallVectorImpl<Leaf>& leaves) {
  if (!type.isSized() || type.isScalableTy() || layout.getTypeAllocSize(&type) > maxValueSize) reject(type);
  if (auto* structure = llvm::dyn_cast<llvm::StructType>(&type)) {
    for (auto [index, member] : llvm::enumerate(structure->elements()))
      addLeaves(*member, offset + layout.getStructLayout(structure)->getElementOffset(index), layout, leaves);
  } else if (auto* array = llvm::dyn_cast<llvm::ArrayType>(&type)) {
    std::uint64_t stride = layout.getTypeAllocSize(array->getElementType());
    for (std::uint64_t i = 0; stride != 0 && i < array->getNumElements(); ++i)
      addLeaves(*array->getElementType(), offset + i * stride, layout, leaves);
  } else {
    llvm::Type& lane = *type.getScalarType();
    bool isKnown = lane.isIntegerTy() || (lane.isPointerTy() && lane.getPointerAddressSpace() == 0) ||
                   (lane.isFloatingPointTy() && !lane.isBFloatTy() && !lane.isPPC_FP128Ty());
    if (!isKnown || layout.getTypeSizeInBits(&type) > maxLeafWidth) reject(type);
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
    leaves.push_back({offset, static_cast<unsigned>(layout.getTypeSizeInBits(&lane)),
                      vector ? vector->getNumElements() : 1});
  }
}

} // namespace

llvm::SmallVector<Leaf, 2> leavesOf(llvm::Type& type, const llvm::DataLayout& layout) {
  llvm::SmallVector<Leaf, 2> leaves;
  if (!type.isVoidTy()) addLeaves(type, 0, layout, leaves);
  return leaves;
}

llvm::SmallVector<unsigned, 2> widthsOf(llvm::Type& type, const llvm::DataLayout& layout) {
  llvm::SmallVector<unsigned, 2> widths;
  for (const Leaf& leaf : leavesOf(type, layout)) widths.append(leaf.lanes, leaf.width);
  return widths;
}

} // namespace summbv::frontend
