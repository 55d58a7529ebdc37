// Terms over one byte, evaluated for all of its 256 values at once.
#pragma once

#include "term/walk.h"

#include <deque>

namespace summbv::term {

class ByteTables {
public:
  /// Whether `truthSet` takes a term with such an operand.
  static bool accepts(Term term);

  /// The values of its variable for which a condition holds.
  ByteSet truthSet(const Shape& condition);

private:
  using Table = std::array<Word, 256>;

  void fill(Table& table, const Shape& shape) const;

  TermMap<std::uint32_t> index_;
  std::deque<Table> tables_;
  std::uint32_t used_ = 0;
};

} // namespace summbv::term
