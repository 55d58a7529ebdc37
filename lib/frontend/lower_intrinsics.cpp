#include "frontend/expansions.h"
#include "frontend/locals.h"
#include "frontend/lowering.h"
#include "frontend/sanitizer_checks.h"

namespace summbv::frontend {
namespace {

namespace Id = llvm::Intrinsic;

[[noreturn]] void reject(const llvm::IntrinsicInst& call) {
  throw UnsupportedConstruct("the intrinsic '" + call.getCalledFunction()->getName().str() + "'");
}

bool isInLibm(Id::ID id) {
  constexpr Id::ID functions[] = {Id::sin,  Id::cos,  Id::tan,   Id::asin, Id::acos, Id::atan,
                                  Id::sinh, Id::cosh, Id::tanh,  Id::exp,  Id::exp2, Id::exp10,
                                  Id::log,  Id::log2, Id::log10, Id::pow,  Id::ldexp};
  return llvm::is_contained(functions, id);
}

/// `llvm.sin.f32` is `sinf`.
std::string libmName(const llvm::IntrinsicInst& call) {
  std::string name = Id::getBaseName(call.getIntrinsicID()).rsplit('.').second.str();
  switch (call.getArgOperand(0)->getType()->getScalarSizeInBits()) {
  case 32: return name + "f";
  case 64: return name;
  case 80: return name + "l";
  case 128: return name + "f128";
  default: reject(call);
  }
}

/// How a reduction combines two lanes: by an opcode, or else by an intrinsic.
struct Combination {
  Id::ID reduction = Id::not_intrinsic;
  std::optional<Opcode> opcode;
  Id::ID intrinsic = Id::not_intrinsic;
};

constexpr Combination combinations[] = {
    {Id::vector_reduce_add, Opcode::Add},         {Id::vector_reduce_mul, Opcode::Mul},
    {Id::vector_reduce_and, Opcode::And},         {Id::vector_reduce_or, Opcode::Or},
    {Id::vector_reduce_xor, Opcode::Xor},         {Id::vector_reduce_fadd, Opcode::FAdd},
    {Id::vector_reduce_fmul, Opcode::FMul},       {Id::vector_reduce_smax, {}, Id::smax},
    {Id::vector_reduce_smin, {}, Id::smin},       {Id::vector_reduce_umax, {}, Id::umax},
    {Id::vector_reduce_umin, {}, Id::umin},       {Id::vector_reduce_fmax, {}, Id::maxnum},
    {Id::vector_reduce_fmin, {}, Id::minnum},     {Id::vector_reduce_fmaximum, {}, Id::maximum},
    {Id::vector_reduce_fminimum, {}, Id::minimum}};

std::optional<Operand> expand(Builder& builder, Id::ID id, llvm::ArrayRef<Operand> arguments,
                              unsigned resultWidth) {
  std::optional<Operand> result = expandIntegerIntrinsic(builder, id, arguments, resultWidth);
  return result ? result : expandFloatIntrinsic(builder, id, arguments, resultWidth);
}

} // namespace

Operands Lowering::lowerIntrinsic(const llvm::IntrinsicInst& call) {
  auto argument = [&](unsigned index) { return scalarOf(call.getArgOperand(index)); };
  auto integer = [&](std::int64_t value) {
    return Operands{builder_.number(call.getType()->getIntegerBitWidth(), value)};
  };
  switch (call.getIntrinsicID()) {
  case Id::assume:
  case Id::codeview_annotation:
  case Id::donothing:
  case Id::experimental_noalias_scope_decl:
  case Id::invariant_end:
  case Id::prefetch:
  case Id::pseudoprobe:
  case Id::sideeffect:
  case Id::vaend:
  case Id::var_annotation:
  case Id::dbg_assign:
  case Id::dbg_declare:
  case Id::dbg_label:
  case Id::dbg_value: return {};
  case Id::annotation:
  case Id::arithmetic_fence:
  case Id::expect:
  case Id::expect_with_probability:
  case Id::launder_invariant_group:
  case Id::ptr_annotation:
  case Id::ssa_copy:
  case Id::strip_invariant_group:
  case Id::threadlocal_address: return operandsOf(call.getArgOperand(0));
  case Id::invariant_start:
    // In bitcode it need not be about a whole local, nor last as long.
    if (unit_.origin().source) builder_.emit({.opcode = Opcode::Protect, .a = argument(1)});
    return {builder_.unset(wordWidth_)};
  case Id::is_constant: return integer(0);
  // The size is not known: the least that it can be, or the most.
  case Id::objectsize: return integer(builder_.numberOf(argument(1))->isOne() ? 0 : -1);
  case Id::get_rounding: return integer(static_cast<int>(llvm::RoundingMode::NearestTiesToEven));

  case Id::trap:
  case Id::debugtrap:
  case Id::ubsantrap: emitTrap(trapKind(call)); return {};
  case Id::lifetime_start:
  case Id::lifetime_end: lowerLifetime(call); return {};
  case Id::stacksave: return {builder_.compute(wordWidth_, {.opcode = Opcode::SaveStack})};
  case Id::stackrestore: builder_.emit({.opcode = Opcode::RestoreStack, .a = argument(0)}); return {};
  case Id::memcpy:
  case Id::memcpy_inline:
  case Id::memmove:
    builder_.emit({.opcode = Opcode::Copy,
                   .a = argument(0),
                   .b = argument(1),
                   .c = lengthOf(call.getArgOperand(2)),
                   .immediate = isLastUse(call.getArgOperandUse(1))});
    return {};
  case Id::memset:
  case Id::memset_inline:
    builder_.emit(
        {.opcode = Opcode::Fill, .a = argument(0), .b = argument(1), .c = lengthOf(call.getArgOperand(2))});
    return {};
  case Id::vastart: lowerVariadicStart(call.getArgOperand(0)); return {};
  case Id::vacopy:
    builder_.emit({.opcode = Opcode::Copy,
                   .a = argument(0),
                   .b = argument(1),
                   .c = builder_.number(wordWidth_, wordWidth_ == 64 ? 24 : 4)});
    return {};
  case Id::masked_load:
  case Id::masked_store:
  case Id::masked_gather:
  case Id::masked_scatter: return lowerMaskedAccess(call);
  case Id::load_relative: return {lowerRelativeLoad(call)};
  case Id::frexp: return lowerFrexp(call);
  default: break;
  }
  if (const auto* overflowing = llvm::dyn_cast<llvm::WithOverflowInst>(&call))
    return lowerOverflowing(*overflowing);
  if (std::optional<Operand> reduced = lowerReduction(call)) return {*reduced};
  return lowerLanewise(call);
}

Operands Lowering::lowerLanewise(const llvm::IntrinsicInst& call) {
  auto lanesOf = [](const llvm::Type* type) {
    return llvm::isa<llvm::FixedVectorType>(type) ? llvm::cast<llvm::FixedVectorType>(type)->getNumElements()
                                                  : 1;
  };
  auto isLanewise = [&](const llvm::Value* value) {
    const llvm::Type* lane = value->getType()->getScalarType();
    return (lane->isIntOrPtrTy() || lane->isFloatingPointTy()) &&
           (lane == value->getType() || lanesOf(value->getType()) == lanesOf(call.getType()));
  };
  if (call.arg_empty() || !isLanewise(&call) || !llvm::all_of(call.args(), isLanewise)) reject(call);

  Operands result;
  for (auto [lane, width] : llvm::enumerate(widthsOf(*call.getType(), layout_))) {
    Operands arguments;
    for (const llvm::Value* argument : call.args()) arguments.push_back(laneOf(argument, lane));
    std::optional<Operand> value = isInLibm(call.getIntrinsicID())
                                       ? callLibrary(libmName(call), arguments, width)
                                       : expand(builder_, call.getIntrinsicID(), arguments, width);
    if (!value) reject(call);
    result.push_back(*value);
  }
  return result;
}

Operands Lowering::lowerOverflowing(const llvm::WithOverflowInst& call) {
  Opcode opcode = binaryOpcode(call.getBinaryOp());
  Operands left = operandsOf(call.getLHS());
  Operands right = operandsOf(call.getRHS());
  if (guarded_.contains(&call))
    return {builder_.binary(opcode, left.front(), right.front(), true), builder_.number(1, 0)};
  Operands values;
  Operands flags;
  for (auto [a, b] : llvm::zip(left, right)) {
    auto [value, overflows] = expandOverflowing(builder_, opcode, call.isSigned(), a, b);
    values.push_back(value);
    flags.push_back(overflows);
  }
  llvm::append_range(values, flags);
  return values;
}

std::optional<Operand> Lowering::lowerReduction(const llvm::IntrinsicInst& call) {
  const auto* how = std::ranges::find(combinations, call.getIntrinsicID(), &Combination::reduction);
  if (how == std::end(combinations)) return std::nullopt;
  // A sum or product of floats has a starting value before the vector.
  Operands lanes;
  for (const llvm::Value* argument : call.args()) llvm::append_range(lanes, operandsOf(argument));
  Operand result = lanes.front();
  for (Operand lane : llvm::drop_begin(lanes))
    result = how->opcode ? builder_.binary(*how->opcode, result, lane)
                         : *expand(builder_, how->intrinsic, {result, lane}, builder_.widthOf(lane));
  return result;
}

Operands Lowering::lowerFrexp(const llvm::IntrinsicInst& call) {
  if (!call.getType()->getStructElementType(1)->isIntegerTy(32)) reject(call);
  Operand value = scalarOf(call.getArgOperand(0));
  Operand fraction = callLibrary(libmName(call), {value, scratchMemory()}, builder_.widthOf(value));
  return {fraction, builder_.load(scratchMemory(), 0, 32)};
}

} // namespace summbv::frontend
