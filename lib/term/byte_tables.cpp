#include "term/byte_tables.h"

#include "term/fold.h"

#include <numeric>

namespace summbv::term {
namespace {

// These two bound the memory that tables take.
constexpr unsigned deepestTerm = 600;
constexpr unsigned tablesKept = 512;

} // namespace

bool ByteTables::accepts(Term term) {
  return term->isPlain && term->depth <= deepestTerm && term->onlyVariable && term->onlyVariable->width == 8;
}

ByteSet ByteTables::truthSet(const Shape& condition) {
  if (used_ > tablesKept) {
    index_.clear();
    used_ = 0;
  }
  for (const Term operand : condition.operands())
    walkUp(
        operand, [&](Term term) { return index_.contains(term); },
        [&](Term term) {
          if (used_ == tables_.size()) tables_.emplace_back();
          fill(tables_[used_], *term);
          index_.set(term, used_++);
        });
  Table truth;
  fill(truth, condition);
  ByteSet set;
  for (Word value = 0; value < truth.size(); ++value)
    if (truth[value] != 0) set.insert(value);
  return set;
}

void ByteTables::fill(Table& table, const Shape& shape) const {
  if (shape.op == Op::Constant) return table.fill(shape.value);
  if (shape.op == Op::Variable) return std::iota(table.begin(), table.end(), 0);
  const auto operand = [&](unsigned which) -> const Table& {
    return tables_[index_[shape.operand[which < shape.arity ? which : 0]]];
  };
  const Table& a = operand(0);
  const Table& b = operand(1);
  const Table& c = operand(2);
  for (unsigned lane = 0; lane < table.size(); ++lane)
    table[lane] = foldWords(shape, a[lane], b[lane], c[lane]);
}

} // namespace summbv::term
