// The part of a comparison that says where two outcomes differ, on one input.
#include "validate/comparison.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::validation {
namespace {

struct ConcreteByte {
  std::uint8_t value;
  std::uint8_t unset;

  /// What the function left unset, the summary may fill as it likes.
  bool admits(ConcreteByte summary) const {
    return (((value ^ summary.value) | summary.unset) & ~unset) == 0;
  }

  std::string text() const {
    if (unset == 0) return "0x" + llvm::toHex(value, /*LowerCase=*/true);
    if (unset == 0xff) return "unset";
    std::string digits = "0b";
    for (unsigned bit = 0x80; bit != 0; bit >>= 1)
      digits += (unset & bit) != 0 ? '?' : (value & bit) != 0 ? '1' : '0';
    return digits;
  }
};

} // namespace

std::optional<Difference> Comparison::differenceIn(const Model& model) const {
  auto& evaluator = solver_.evaluator();
  const auto found = llvm::find_if(compared_, [&](const Compared& each) {
    return !evaluator.holds(model, each.agrees) &&
           (!each.pair || evaluator.holds(model, pairs_[*each.pair].isReached));
  });
  if (found == compared_.end()) return std::nullopt;

  const inputs::Scalar& scalar = found->scalar;
  const auto placeOf = [&](Word offset) {
    return "byte " + std::to_string(offset) + " of " + nameOfHolder(*found);
  };
  const auto byteOf = [&](const memory::Contents& contents, Word offset) {
    const Value byte = contents.read(values_, offset, 1);
    const auto bitsOf = [&](Term term) {
      return static_cast<std::uint8_t>(evaluator.bits(model, term).getZExtValue());
    };
    return ConcreteByte{bitsOf(values_.termOf(byte)), bitsOf(values_.unsetOf(byte))};
  };
  // The bytes of an address depend on what else has been allocated.
  const bool isNumber =
      scalar.type->kind != Type::Kind::Pointer &&
      llvm::any_of(values_.origins().casesOf(scalar.read(values_, *found->first).origin),
                   [&](const auto& each) {
                     return each.object == memory::noObject && evaluator.holds(model, each.guard);
                   });
  for (Word offset = scalar.offset; isNumber && 8 * (offset - scalar.offset) < scalar.lowBit + scalar.width;
       ++offset)
    if (const ConcreteByte first = byteOf(*found->first, offset), second = byteOf(*found->second, offset);
        !first.admits(second))
      return Difference{placeOf(offset), first.text(), second.text()};
  return Difference{placeOf(scalar.offset), isNumber ? "a number" : "a pointer", "another value"};
}

std::string Comparison::nameOfHolder(const Compared& compared) const {
  const memory::Object* object =
      compared.pair ? function_.memory.find(pairs_[*compared.pair].first) : nullptr;
  for (const inputs::InputBuffer& buffer : inputs_.buffers)
    if (const memory::Object* input = function_.memory.find(buffer.id); &input->contents == compared.first)
      object = input;
  if (!object) return "the result";
  if (!object->name.empty()) return std::string(object->name);
  if (object->kind != memory::Object::Kind::Heap) return "a literal";
  return "the block of line " + std::to_string(function_.side->program->location(object->allocatedAt).line);
}

} // namespace summbv::validation
