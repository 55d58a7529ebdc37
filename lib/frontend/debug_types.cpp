#include "frontend/debug_types.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/SaveAndRestore.h>

namespace summbv::frontend {
namespace {

using namespace llvm::dwarf;
using program::Type;
using Kind = Type::Kind;

/// Through members, elements and typedefs. A pointer starts again.
constexpr unsigned deepestType = 1000;

const llvm::DIType* baseOf(const llvm::DIType& node) {
  if (const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(&node)) return derived->getBaseType();
  const auto* composite = llvm::dyn_cast<llvm::DICompositeType>(&node);
  return composite ? composite->getBaseType() : nullptr;
}

const char* qualifierOf(const llvm::DIType& node) {
  switch (node.getTag()) {
  case DW_TAG_const_type: return "const";
  case DW_TAG_volatile_type: return "volatile";
  case DW_TAG_restrict_type: return "restrict";
  case DW_TAG_atomic_type: return "_Atomic";
  default: return nullptr;
  }
}

/// Whether the node is only another spelling of its base.
bool isSugar(const llvm::DIType& node) {
  return qualifierOf(node) || node.getTag() == DW_TAG_typedef ||
         (node.getTag() == DW_TAG_enumeration_type && baseOf(node));
}

const llvm::DIType* withoutSugar(const llvm::DIType* node) {
  while (node && isSugar(*node)) node = baseOf(*node);
  return node;
}

/// Outermost first. 0 where the length is not a constant.
std::vector<std::uint64_t> dimensionsOf(const llvm::DICompositeType& array) {
  std::vector<std::uint64_t> counts;
  for (const llvm::DINode* element : array.getElements()) {
    const auto* range = llvm::dyn_cast_or_null<llvm::DISubrange>(element);
    const auto* count = range ? llvm::dyn_cast_if_present<llvm::ConstantInt*>(range->getCount()) : nullptr;
    counts.push_back(count && !count->isNegative() ? count->getZExtValue() : 0);
  }
  if (counts.empty()) counts.push_back(0);
  return counts;
}

std::string brackets(llvm::ArrayRef<std::uint64_t> counts) {
  std::string text;
  for (std::uint64_t count : counts) text += "[" + (count == 0 ? "" : std::to_string(count)) + "]";
  return text;
}

std::string floatName(unsigned width) {
  switch (width) {
  case 16: return "_Float16";
  case 32: return "float";
  case 64: return "double";
  case 80: return "long double";
  default: return "__float128";
  }
}

std::string integerName(unsigned width, bool isSigned) {
  std::string sign = isSigned ? "" : "unsigned ";
  switch (width) {
  case 8: return isSigned ? "signed char" : "unsigned char";
  case 16: return sign + "short";
  case 32: return sign + "int";
  case 64: return sign + "long long";
  default: return sign + "_BitInt(" + std::to_string(width) + ")";
  }
}

/// Debug information gives only the size of a complex number, so one of `__float128` is not told apart.
unsigned complexPartWidth(const llvm::DIBasicType& node) {
  return std::min<unsigned>(node.getSizeInBits() / 2, 80);
}

std::string basicName(const llvm::DIBasicType& node) {
  if (node.getEncoding() == DW_ATE_complex_float) return "_Complex " + floatName(complexPartWidth(node));
  // Clang's encoding for complex integers.
  if (node.getEncoding() == DW_ATE_lo_user) return "_Complex " + integerName(node.getSizeInBits() / 2, true);
  return node.getName().str();
}

std::string spell(const llvm::DIType* node, const std::string& declarator = {});

std::string spellParameters(const llvm::DISubroutineType& function) {
  llvm::DITypeRefArray types = function.getTypeArray();
  std::vector<std::string> parameters;
  for (unsigned i = 1; i < types.size(); ++i) parameters.push_back(types[i] ? spell(types[i]) : "...");
  if (parameters.empty()) return "(void)";
  return parameters.front() == "..." ? "()" : "(" + llvm::join(parameters, ", ") + ")";
}

std::string spellSpecifier(const llvm::DIType* node) {
  if (!node) return "void";
  if (const auto* basic = llvm::dyn_cast<llvm::DIBasicType>(node)) return basicName(*basic);
  std::string name = node->getName().str();
  if (node->getTag() == DW_TAG_typedef) return name;
  if (node->getTag() == DW_TAG_enumeration_type) return name.empty() ? spell(baseOf(*node)) : "enum " + name;
  return (node->getTag() == DW_TAG_union_type ? "union " : "struct ") + (name.empty() ? "(unnamed)" : name);
}

/// C declarators read inside out: `declarator` is what has been built around the missing name so far.
std::string spell(const llvm::DIType* node, const std::string& declarator) {
  std::string spaced = declarator.empty() || declarator.starts_with('[') ? declarator : " " + declarator;
  if (!node) return "void" + spaced;
  const llvm::DIType* base = baseOf(*node);
  if (const char* qualifier = qualifierOf(*node)) {
    const llvm::DIType* qualified = base;
    while (qualified && qualifierOf(*qualified)) qualified = baseOf(*qualified);
    if (qualified && qualified->getTag() == DW_TAG_pointer_type) return spell(base, qualifier + spaced);
    return qualifier + (" " + spell(base, declarator));
  }
  if (node->getTag() == DW_TAG_pointer_type) {
    if (llvm::count(declarator, '*') == deepestType)
      throw Error("a type has more than the limit of " + std::to_string(deepestType) + " pointers");
    return spell(base, "*" + declarator);
  }
  std::string grouped = declarator.starts_with('*') ? "(" + declarator + ")" : declarator;
  if (node->getTag() == DW_TAG_array_type)
    return spell(base, grouped + brackets(dimensionsOf(llvm::cast<llvm::DICompositeType>(*node))));
  if (const auto* function = llvm::dyn_cast<llvm::DISubroutineType>(node))
    return spell(function->getTypeArray().size() > 0 ? function->getTypeArray()[0] : nullptr,
                 grouped + spellParameters(*function));
  return spellSpecifier(node) + spaced;
}

} // namespace

const Type& DebugTypes::get(const llvm::DIType* node) {
  const Type& type = convert(node);
  while (!pendingPointers_.empty()) {
    auto [pointer, target] = pendingPointers_.back();
    pendingPointers_.pop_back();
    pointer->element = &convert(target);
  }
  return type;
}

const Type& DebugTypes::integer(unsigned width, bool isSigned) {
  if (width == 1) {
    Type& truth = scalar(Kind::Bool, 1, 8);
    truth.spelling = "_Bool";
    return truth;
  }
  Type& type = scalar(Kind::Integer, llvm::PowerOf2Ceil(llvm::divideCeil(width, 8)), width);
  type.spelling = integerName(width, isSigned);
  type.isSigned = isSigned;
  return type;
}

const Type& DebugTypes::floating(unsigned width) {
  Type& type = scalar(Kind::Float, llvm::alignTo(width / 8, width == 80 ? pointerSize_ : 1), width);
  type.spelling = floatName(width);
  type.isSigned = true;
  return type;
}

const Type& DebugTypes::convert(const llvm::DIType* node) {
  if (const Type* known = converted_.lookup(node)) return *known;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  if (depth_ > deepestType)
    throw Error("the type '" + spell(node) + "' is nested in others past the limit of " +
                std::to_string(deepestType));
  Type& type = create(node);
  type.spelling = spell(node);
  if (node && node->getAlignInBytes() != 0) type.alignment = node->getAlignInBytes();
  if (type.kind == Kind::Pointer) pendingPointers_.emplace_back(&type, baseOf(*withoutSugar(node)));
  converted_[node] = &type;
  return type;
}

Type& DebugTypes::create(const llvm::DIType* node) {
  if (!node) return add({.kind = Kind::Void});
  if (isSugar(*node)) return add(convert(baseOf(*node)));
  if (const auto* basicNode = llvm::dyn_cast<llvm::DIBasicType>(node)) return basic(*basicNode);
  if (node->getTag() == DW_TAG_pointer_type) return scalar(Kind::Pointer, pointerSize_, pointerSize_ * 8);
  if (llvm::isa<llvm::DISubroutineType>(node)) return add({.kind = Kind::Function});
  const auto* composite = llvm::dyn_cast<llvm::DICompositeType>(node);
  if (!composite || composite->isForwardDecl()) return add({.kind = Kind::Opaque});
  return node->getTag() == DW_TAG_array_type ? array(*composite) : record(*composite);
}

Type& DebugTypes::basic(const llvm::DIBasicType& node) {
  unsigned width = node.getSizeInBits();
  switch (node.getEncoding()) {
  case DW_ATE_boolean: return scalar(Kind::Bool, width / 8, width);
  case DW_ATE_float: return add(floating(node.getName() == "long double" ? 80 : width));
  case DW_ATE_complex_float: return complex(floating(complexPartWidth(node)));
  case DW_ATE_lo_user: return complex(integer(width / 2, true));
  default: break;
  }
  Type& type = scalar(Kind::Integer, width / 8, width);
  type.isSigned = node.getSignedness() == llvm::DIBasicType::Signedness::Signed;
  type.isPlainChar = node.getName() == "char";
  return type;
}

Type& DebugTypes::complex(const Type& part) {
  return add({.kind = Kind::Structure,
              .size = 2 * part.size,
              .alignment = part.alignment,
              .fields = {{"real", &part, 0}, {"imag", &part, part.size * 8}}});
}

Type& DebugTypes::array(const llvm::DICompositeType& node) {
  std::vector<std::uint64_t> counts = dimensionsOf(node);
  const Type* element = &convert(node.getBaseType());
  Type* type = nullptr;
  for (std::size_t i = counts.size(); i-- > 0; element = type)
    type = &add({.kind = Kind::Array,
                 .spelling = spell(node.getBaseType(), brackets(llvm::ArrayRef(counts).drop_front(i))),
                 .size = counts[i] * element->size,
                 .alignment = element->alignment,
                 .element = element,
                 .count = counts[i]});
  if (node.isVector()) type->size = type->alignment = node.getSizeInBits() / 8;
  return *type;
}

Type& DebugTypes::record(const llvm::DICompositeType& node) {
  Type& type = add({.kind = node.getTag() == DW_TAG_union_type ? Kind::Union : Kind::Structure,
                    .size = node.getSizeInBits() / 8});
  for (const llvm::DINode* element : node.getElements()) {
    const auto* member = llvm::dyn_cast_or_null<llvm::DIDerivedType>(element);
    if (!member || member->getTag() != DW_TAG_member) continue;
    const Type& memberType = convert(member->getBaseType());
    auto bitWidth = static_cast<std::uint32_t>(member->isBitField() ? member->getSizeInBits() : 0);
    type.fields.push_back({member->getName().str(), &memberType, member->getOffsetInBits(), bitWidth});
    // Debug information does not say `packed`, but a member or a size that is out of line shows it.
    std::uint64_t offset = member->isBitField() ? 0 : member->getOffsetInBits() / 8;
    auto wanted = std::max({memberType.alignment, member->getAlignInBytes(), 1U});
    type.alignment = std::max<std::uint32_t>(type.alignment, llvm::MinAlign(wanted, offset | type.size));
  }
  if (auto packed = packed_.find({node.getLine(), node.getName().str()}); packed != packed_.end())
    type.alignment = packed->second;
  return type;
}

Type& DebugTypes::scalar(Kind kind, std::uint64_t size, unsigned width) {
  // On x86, only the 16-byte scalars are aligned to more than a word.
  auto alignment =
      static_cast<std::uint32_t>(size == 16 ? 16 : std::clamp<std::uint64_t>(size, 1, pointerSize_));
  return add({.kind = kind, .size = size, .alignment = alignment, .width = width});
}

Type& DebugTypes::add(Type type) {
  Type& added = types_.emplace_back(std::move(type));
  if (!added.canonical) added.canonical = &added;
  return added;
}

} // namespace summbv::frontend
