// What the cells of one cut point are called in C.
#pragma once

#include "prove/stepper.h"

namespace summbv::proving {

class Namer {
public:
  Namer(Stepper& stepper, PredicateId id);

  /// An expression whose value is the slot's variable.
  std::string nameOf(const Slot& slot);
  /// The integers that have one value here, and pointers too if the place has other cut points.
  std::vector<std::string> givens(std::span<const std::string> entryNames, bool withPointers);

private:
  /// Where a cell is a variable or a part of one.
  struct Source {
    std::string name;
    bool isInteger = true;
    bool isSigned = true;
  };
  /// A variable of a function: in a register, or in memory.
  struct Declaration {
    /// Points into the function's code, and so tells it from others of that name.
    std::string_view name;
    SourceLocation where;
  };

  std::optional<Source> sourceOf(Cell cell);
  std::optional<Source> sourceOfResult();
  std::optional<std::string> givenOf(Cell cell, const Value& value, std::span<const std::string> entryNames,
                                     bool withPointers);
  std::string nameOf(ObjectId id);
  std::string nameOfGlobal(const Object& global);
  std::string nameOfLocal(std::string_view name, const exec::Routine& owner, const exec::Frame* frame);
  std::vector<Declaration> declarationsOf(std::string_view name, const program::Code& code);

  CutPoints& points_;
  const CutPoint& point_;
  const State& state_;
  exec::Image& image_;
  program::Program& program_;
};

/// The first place in the source from the frame's next instruction on.
SourceLocation placeAhead(const exec::Frame& frame, program::Program& program);

} // namespace summbv::proving
