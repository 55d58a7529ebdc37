// The places at which runs are cut, each with one state that stands for all that come there.
//
// States share a cut point if they have one shape: the same calls, the same objects, and pointers into the
// same objects. A cell that has had one value in all of them keeps it, and any other is a slot for a
// variable.
#pragma once

#include "horn/system.h"
#include "prove/cells.h"

#include <summbv/prove.h>

#include <deque>

namespace summbv::proving {

using horn::PredicateId;

struct Slot {
  Cell cell;
  Term variable = nullptr;
  /// Of a pointer, whose variable is the offset in that object.
  memory::Origin origin = memory::noObject;
  bool isSigned = true;
};

struct CutPoint {
  using Kind = Invariant::Kind;

  Kind kind;
  /// The entry of the recursive function that it lies in or is, whose variables it has too.
  std::optional<PredicateId> entry;
  /// The function that it is in.
  exec::Routine* routine;
  Snapshot pattern;
  /// Those that are no globals.
  std::vector<ObjectId> objects;
  std::vector<Slot> slots;
  /// Cells whose one value is a term over the entry's variables.
  std::set<Cell> derived;
  /// Objects with too many variables, which may hold anything.
  std::set<ObjectId> forgotten;
  /// Of an entry, once the function has been seen to return.
  std::optional<PredicateId> exit;
};

/// A state with one shape.
struct Arrival {
  CutPoint::Kind kind;
  /// Not for a state that is itself an entry.
  std::optional<PredicateId> entry;
  exec::Routine* routine;
  Snapshot snapshot;
  std::vector<Word> shape;
  std::vector<ObjectId> objects;
};

/// Whatever it cannot stand for, it throws Undecided on.
class CutPoints {
public:
  explicit CutPoints(Instance& instance)
      : cells(instance), instance_(instance), terms_(instance.engine.terms), values_(instance.engine.values) {
  }

  std::size_t size() const { return points_.size(); }
  const CutPoint& operator[](PredicateId id) const { return points_[id]; }
  void clear();

  /// Splits a state by where its pointers point, gives each part its shape, and drops what nothing points to.
  std::vector<Arrival> settle(Arrival arrival);
  std::optional<PredicateId> find(const Arrival& arrival) const;
  /// Makes a cut point stand for the state too. The flag says whether it had to change, or is new.
  std::pair<PredicateId, bool> admit(const Arrival& arrival);
  /// Whether `settle` has dropped a live object, which a pointer that has lost its origin could still reach.
  bool hasHiddenObjects() const { return hasHiddenObjects_; }

  /// Whether a run may make an object at another address than the clauses do.
  bool movesObjects() const { return movesObjects_; }

  /// Those of its entry, if that is another point, and then its own.
  std::vector<const Slot*> parametersOf(PredicateId id) const;
  /// What a state has in a point's own slots.
  std::vector<Term> valuesAt(PredicateId id, const Snapshot& snapshot);
  /// The state for these values of all parameters.
  Snapshot instantiate(PredicateId id, std::span<const Term> values);
  /// One that no slot and no draw has.
  Term makeVariable(unsigned width, term::Role role = term::FreshRole);

  Cells cells;

private:
  class Survey;

  bool widen(CutPoint& point, const Snapshot& snapshot);
  bool widenCell(CutPoint& point, Cell cell, const Value& value);
  bool widenObject(CutPoint& point, ObjectId id, const Object& object);
  void forget(CutPoint& point, ObjectId id, const Object& object);
  bool isSigned(const CutPoint& point, Cell cell);
  Term baseOf(const Slot& slot);

  Instance& instance_;
  term::Terms& terms_;
  memory::Values& values_;
  std::deque<CutPoint> points_;
  std::map<std::vector<Word>, PredicateId> byShape_;
  /// For each place, with its calls.
  std::map<std::vector<Word>, unsigned> shapeCounts_;
  Word variableCount_ = 0;
  bool hasHiddenObjects_ = false;
  bool movesObjects_ = false;
};

} // namespace summbv::proving
