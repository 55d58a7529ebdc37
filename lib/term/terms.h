// Makes terms. Each is rewritten to a simpler form and stored once, so equal pointers mean equal terms.
#pragma once

#include "term/byte_tables.h"

#include <llvm/Support/Allocator.h>

#include <set>

namespace summbv::term {

class Terms {
public:
  Terms();
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  Term constant(unsigned width, Word value) {
    Term& recent = recentConstants_[(value * 8 + width / 8 + (value >> 20)) % recentConstants_.size()];
    if (!recent || recent->value != value || recent->width != width || width > wordWidth)
      recent = storeConstant(width, value);
    return recent;
  }
  Term constant(const llvm::APInt& value);
  Term boolean(bool value) const { return value ? true_ : false_; }
  Term allOnes(unsigned width) { return constant(llvm::APInt::getAllOnes(width)); }
  /// The same role, number and width give the same variable. It is a word wide at most.
  Term variable(Role role, Word number, unsigned width);

  /// Where an input buffer lies: `lowestAddress` plus a variable of `freeBits`. Rules take it for granted
  /// that no two buffers overlap.
  Term address(Word buffer, Word size, unsigned freeBits, unsigned width);
  static constexpr Word lowestAddress = 0x0800'0000;

  Term bitNot(Term a);
  Term bitAnd(Term a, Term b);
  Term bitOr(Term a, Term b);
  Term bitXor(Term a, Term b);
  Term ite(Term condition, Term a, Term b);
  Term implies(Term a, Term b) { return bitOr(bitNot(a), b); }

  Term add(Term a, Term b);
  Term sub(Term a, Term b);
  Term mul(Term a, Term b);
  Term negate(Term a) { return sub(constant(a->width, 0), a); }

  Term concat(Term high, Term low);
  Term extract(Term a, unsigned lowBit, unsigned width);
  Term zext(Term a, unsigned width);
  Term sext(Term a, unsigned width);
  /// Cuts or extends.
  Term resize(Term a, unsigned width, bool isSigned = false);
  Term signBit(Term a) { return extract(a, a->width - 1, 1); }

  Term eq(Term a, Term b);
  Term ult(Term a, Term b);
  Term slt(Term a, Term b);
  Term ule(Term a, Term b) { return bitNot(ult(b, a)); }
  Term isZero(Term a) { return eq(a, constant(a->width, 0)); }
  Term isNonZero(Term a) { return bitNot(isZero(a)); }
  Term within(Term a, Range range);
  Term byteIn(Term byte, const ByteSet& set);

  /// Any integer operation on two terms of one width.
  Term binary(Op op, Term a, Term b);
  Term floating(Op op, unsigned width, std::span<const Term> operands, Word roundingMode = 0);
  /// The operation of `like`, on other operands.
  Term rebuild(Term like, std::span<const Term> operands);

  std::size_t size() const { return size_; }
  bool hasVariables() const { return !variables_.empty(); }
  /// It must exist.
  Term variableWithId(std::uint32_t id) const;

private:
  /// `anchor + rest + offset`; either term may be null.
  struct Sum {
    Term anchor = nullptr;
    Term rest = nullptr;
    Word offset = 0;
  };

  /// Rules that reach into their operands stop at a fixed depth, which keeps them quick and the stack small.
  class Descent {
  public:
    explicit Descent(Terms& terms) : depth_(++terms.depth_) {}
    Descent(const Descent&) = delete;
    ~Descent() { --depth_; }
    explicit operator bool() const { return depth_ <= 12; }

  private:
    unsigned& depth_;
  };

  /// Forks make the same terms again and again. This keeps the latest results of the costlier rules.
  template <class Rule>
  Term remembered(Op op, Term a, Word x, Word y, Rule rule) {
    const Word hash =
        ((a->id * Word{0x9e3779b1} + x) * 0x85ebca6b + y * 31 + static_cast<Word>(op)) * 0x9e3779b97f4a7c15;
    Memo& memo = memos_[hash >> 50];
    if (memo.a != a || memo.x != x || memo.y != y || memo.op != op) memo = {a, x, y, op, rule()};
    return memo.result;
  }

  Term storeConstant(unsigned width, Word value);
  Term rewriteAdd(Term a, Term b);
  Term rewriteIte(Term condition, Term a, Term b);
  Term rewriteEq(Term a, Term b);
  Term rewriteWithin(Term a, Range range);
  static bool areOpposite(Term a, Term b);
  static Sum asSum(Term a);
  static bool isInsideBuffer(const Sum& sum);
  Term fromSum(const Sum& sum, unsigned width);
  Term addPlain(Term a, Term b);
  Term subPlain(Term a, Term b);
  Term withoutAnchor(Term a);
  Term divide(Op op, Term a, Term b);
  Term shift(Op op, Term a, Term b);
  Term narrowBitwise(Op op, Term a, Term b);
  Term narrowTo(Term a, Term extended);
  Term conjoin(Term a, Term b);
  Term conjoinRanges(Term a, Term b);
  Term absorb(Term a, Term b);
  Term chooseCondition(Term condition, Term a, Term b);
  Term chooseSum(Term condition, Term a, Term b);
  Term extractFromOperands(Term a, unsigned lowBit, unsigned width);
  Term eqOfChoice(Term choice, Term other);
  Term withinOperand(Term a, Range range);
  Term withinExtension(Term a, Range range);

  /// The last step of every rule: folds what is constant, and stores the rest.
  Term make(Op op, unsigned width, std::array<Term, 3> operands, Word value = 0, Word detail = 0) {
    const std::uint8_t arity = operands[2] ? 3 : operands[1] ? 2 : 1;
    return make({op, arity, static_cast<std::uint16_t>(width), operands, value, detail});
  }
  Term make(const Shape& shape);
  Term makeCommutative(Op op, unsigned width, Term a, Term b);
  Term fold(const Shape& shape);
  Term store(const Node& node, std::uint32_t hash);
  Term leaf(const Shape& shape);
  Term find(const Shape& shape, std::uint32_t hash) const;

  struct Slot {
    Term term = nullptr;
    std::uint32_t hash = 0;
  };
  struct Memo {
    Term a = nullptr;
    Word x = 0;
    Word y = 0;
    Op op = Op::Constant;
    Term result = nullptr;
  };
  struct WideOrder {
    bool operator()(const llvm::APInt& a, const llvm::APInt& b) const {
      return a.getBitWidth() != b.getBitWidth() ? a.getBitWidth() < b.getBitWidth() : a.ult(b);
    }
  };

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 16> arena_;
  std::vector<Slot> slots_;
  std::uint32_t size_ = 0;
  std::vector<Term> variables_;
  std::set<ByteSet> byteSets_;
  std::set<llvm::APInt, WideOrder> wideConstants_;
  ByteTables byteTables_;
  std::array<Term, 4096> recentConstants_{};
  std::vector<Memo> memos_{1 << 14};
  unsigned depth_ = 0;
  Term false_;
  Term true_;
};

} // namespace summbv::term
