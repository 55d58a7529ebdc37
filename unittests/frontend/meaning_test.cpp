// Decoded code computes what its source does. A small evaluator of integer code stands in for the
// interpreter.
#include "harness.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

#include <random>

namespace summbv::test {
namespace {

using llvm::APInt;
using namespace program;
using enum Opcode;

APInt compute(const Instruction& instruction, const APInt& a, const APInt& b, const APInt& c) {
  switch (instruction.opcode) {
  case Move: return a;
  case Add: return a + b;
  case Sub: return a - b;
  case Mul: return a * b;
  case URem: return a.urem(b);
  case And: return a & b;
  case Or: return a | b;
  case Xor: return a ^ b;
  case Shl: REQUIRE(b.ult(instruction.width)); return a.shl(b);
  case LShr: REQUIRE(b.ult(instruction.width)); return a.lshr(b);
  case Eq: return {1, a == b};
  case Ne: return {1, a != b};
  case Ult: return {1, a.ult(b)};
  case Slt: return {1, a.slt(b)};
  case ZExt: return a.zext(instruction.width);
  case SExt: return a.sext(instruction.width);
  case Extract: return a.extractBits(instruction.width, instruction.immediate);
  case Concat: return a.concat(b);
  case Select: return a.isOne() ? b : c;
  default: throw std::logic_error("the evaluator lacks an opcode");
  }
}

APInt evaluate(const Code& code, const std::vector<APInt>& arguments) {
  std::vector<APInt> registers(code.registerCount);
  for (std::size_t i = 0; i < code.parameters.size(); ++i)
    registers[code.parameters[i].index] = arguments.at(i);
  for (std::size_t next = 0;;) {
    const Instruction& instruction = code.instructions.at(next++);
    std::vector<APInt> values;
    forEachOperand(code, instruction, [&](Operand operand) {
      values.push_back(isConstant(operand) ? code.constants[operand & ~constantBit].bits
                                           : registers[operand]);
    });
    values.resize(3);
    if (instruction.opcode == Return) return values[0];
    if (instruction.opcode == Jump || instruction.opcode == Branch)
      next =
          code.blocks[instruction.opcode == Jump || values[0].isOne() ? instruction.b : instruction.c].start;
    else
      registers[instruction.result] = compute(instruction, values[0], values[1], values[2]);
  }
}

/// In `body`, `T` is the type of the arguments `%a`, `%b` and `%c`, and of the result `%r`.
std::shared_ptr<Program> assemble(std::string body, unsigned width) {
  std::string text = "define T @f(T %a, T %b, T %c) {\n" + std::move(body) + "\nret T %r\n}";
  for (std::size_t at = 0; (at = text.find('T', at)) != std::string::npos;)
    text.replace(at, 1, "i" + std::to_string(width));
  Folder folder;
  return linkOne(frontend::compile(folder.write("a.ll", text), {}), DataModel::LP64);
}

/// Mostly near the edges.
APInt sample(std::mt19937_64& random, unsigned width) {
  APInt bits(width, {random(), random()});
  APInt edges[] = {APInt::getZero(width), APInt::getSignedMinValue(width), bits, bits.lshr(random() % width),
                   bits.shl(random() % width)};
  return edges[random() % std::size(edges)] + (random() % 3) - 1;
}

using Reference = std::function<APInt(const APInt&, const APInt&, const APInt&)>;

void compare(const std::string& body, unsigned width, const Reference& reference) {
  auto program = assemble(body, width);
  const Code& code = codeOf(*program, "f");
  std::mt19937_64 random(width);
  for (int round = 0; round < 100; ++round) {
    std::vector<APInt> x{sample(random, width), sample(random, width), sample(random, width)};
    INFO(body << " on i" << width << " " << toString(x[0], 16, false) << " " << toString(x[1], 16, false));
    REQUIRE(toString(evaluate(code, x), 16, false) == toString(reference(x[0], x[1], x[2]), 16, false));
  }
}

TEST_CASE("integer intrinsics agree with APInt") {
  unsigned width = GENERATE(8, 24, 32, 64, 128);
  auto check = [&](const std::string& name, const std::string& arguments, const Reference& reference) {
    compare("%r = call T @llvm." + name + ".T(" + arguments + ")", width, reference);
  };
  check("ctpop", "T %a", [&](auto& a, auto&, auto&) { return APInt(width, a.popcount()); });
  check("ctlz", "T %a, i1 0", [&](auto& a, auto&, auto&) { return APInt(width, a.countl_zero()); });
  check("cttz", "T %a, i1 0", [&](auto& a, auto&, auto&) { return APInt(width, a.countr_zero()); });
  check("abs", "T %a, i1 0", [](auto& a, auto&, auto&) { return a.abs(); });
  check("bitreverse", "T %a", [](auto& a, auto&, auto&) { return a.reverseBits(); });
  if (width % 16 == 0) check("bswap", "T %a", [](auto& a, auto&, auto&) { return a.byteSwap(); });
  std::string two = "T %a, T %b";
  check("fshl", two + ", T %c",
        [&](auto& a, auto& b, auto& c) { return a.concat(b).shl(c.urem(width)).extractBits(width, width); });
  check("fshr", two + ", T %c",
        [&](auto& a, auto& b, auto& c) { return a.concat(b).extractBits(width, c.urem(width)); });
  check("smin", two, [](auto& a, auto& b, auto&) { return llvm::APIntOps::smin(a, b); });
  check("umax", two, [](auto& a, auto& b, auto&) { return llvm::APIntOps::umax(a, b); });
  check("scmp.T", two,
        [&](auto& a, auto& b, auto&) { return APInt(width, a.sgt(b)) - APInt(width, a.slt(b)); });
  check("sadd.sat", two, [](auto& a, auto& b, auto&) { return a.sadd_sat(b); });
  check("ssub.sat", two, [](auto& a, auto& b, auto&) { return a.ssub_sat(b); });
  check("uadd.sat", two, [](auto& a, auto& b, auto&) { return a.uadd_sat(b); });
  check("usub.sat", two, [](auto& a, auto& b, auto&) { return a.usub_sat(b); });
  for (std::string name : {"smul", "umul"})
    compare("%p = call {T, i1} @llvm." + name +
                ".with.overflow.T(T %a, T %b)\n%o = extractvalue {T, i1} %p, 1\n%r = zext i1 %o to T",
            width, [&](auto& a, auto& b, auto&) {
              bool overflows = false;
              std::ignore = name == "smul" ? a.smul_ov(b, overflows) : a.umul_ov(b, overflows);
              return APInt(width, overflows);
            });
}

TEST_CASE("float classes agree with APFloat") {
  for (unsigned classes : {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 3, 264, 504, 519})
    compare("%x = bitcast T %a to half\n%o = call i1 @llvm.is.fpclass.f16(half %x, i32 " +
                std::to_string(classes) + ")\n%r = zext i1 %o to T",
            16, [&](auto& a, auto&, auto&) {
              return APInt(16, (llvm::APFloat(llvm::APFloat::IEEEhalf(), a).classify() & classes) != 0);
            });
}

TEST_CASE("vectors keep the order of their lanes") {
  compare(R"(%v = bitcast T %a to <4 x i8>
             %s = shufflevector <4 x i8> %v, <4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i32> <i32 3, i32 2, i32 5, i32 0>
             %i = and T %b, 3
             %w = insertelement <4 x i8> %s, i8 0, T %i
             %h = bitcast <4 x i8> %w to <2 x i16>
             %r = bitcast <2 x i16> %h to T)",
          32, [](auto& a, auto& b, auto&) {
            APInt result = a.byteSwap();
            result.insertBits(2, 16, 8);
            result.insertBits(0, 8 * b.urem(4), 8);
            return result;
          });
}

TEST_CASE("phis move in parallel") {
  compare(R"(entry: %turns = and T %c, 7
                    br label %loop
             loop:  %r = phi T [%a, %entry], [%y, %loop]
                    %y = phi T [%b, %entry], [%r, %loop]
                    %n = phi T [%turns, %entry], [%m, %loop]
                    %m = sub T %n, 1
                    %done = icmp eq T %n, 0
                    br i1 %done, label %exit, label %loop
             exit:)",
          32, [](auto& a, auto& b, auto& c) { return c[0] ? b : a; });
}

// The same text is compiled as C++ here, and as C by the front end.
#define SUMMBV_WITH_TEXT(...) __VA_ARGS__ constexpr const char* tangledText = #__VA_ARGS__;
SUMMBV_WITH_TEXT(unsigned tangled(unsigned a, unsigned b) {
  unsigned total = 0;
  for (unsigned i = 0; i < 9 && !(a == i || (b == i && a > 4)); i++) {
    unsigned old = a++;
    a = b;
    b = old + (a > i || total > 9);
    for (unsigned j = 0; j < 3; j++) {
      unsigned inner = total++ + j;
      if (inner % 5 == 0) continue;
      if (inner % 7 == 0) break;
      if (inner % 23 == 0) return inner + b;
      total += inner & 1 ? a : b;
    }
  }
  return total ^ a;
})

TEST_CASE("promoted variables and threaded jumps keep their meaning") {
  auto program = build(tangledText);
  const Code& code = codeOf(*program, "tangled");
  for (unsigned a = 0; a < 12; ++a)
    for (unsigned b = 0; b < 12; ++b)
      REQUIRE(evaluate(code, {APInt(32, a), APInt(32, b)}).getZExtValue() == tangled(a, b));
}

} // namespace
} // namespace summbv::test
