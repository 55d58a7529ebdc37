// Counters in memory that feed addresses or loop bounds, such as a parser's position. Like the registers that
// do, they keep states apart. No analysis of the code can tell them, so they are learnt as the program runs.
#pragma once

#include "memory/memory.h"
#include "program/code.h"

#include <llvm/ADT/DenseMap.h>

#include <set>

namespace summbv::exec {

class Cursors {
public:
  struct Cell {
    memory::ObjectId object;
    term::Word offset;
    unsigned size;

    friend auto operator<=>(const Cell&, const Cell&) = default;
  };

  /// A constant has been added to a choice of a few values there.
  void noteCounter(const Cell& cell) { counters_.insert(cell); }
  bool hasCounters() const { return !counters_.empty(); }
  bool isCounter(const Cell& cell) const { return counters_.contains(cell); }

  void promote(const Cell& cell) {
    if (cursors_.size() == mostCursors) cursors_.erase(cursors_.begin());
    cursors_.push_back(cell);
  }
  const std::vector<Cell>& all() const { return cursors_; }

  /// What is known of a load at symbolic offsets.
  struct Reader {
    term::Term lastOffset = nullptr;
    /// It goes through an object from a symbolic start, and so leaves a counter symbolic in each turn.
    bool scans = false;
  };
  Reader& readerAt(const program::Instruction& load) { return readers_[&load]; }

private:
  static constexpr std::size_t mostCursors = 6;

  std::set<Cell> counters_;
  std::vector<Cell> cursors_;
  llvm::DenseMap<const program::Instruction*, Reader> readers_;
};

} // namespace summbv::exec
