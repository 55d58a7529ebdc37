// Step 3: whether two outcomes are the same, as a condition, simplified by what one path has decided.
#pragma once

#include "validate/run.h"

namespace summbv::validation {

class Comparison {
public:
  /// One behaviour of the function against some of a run's.
  struct Verdicts {
    /// Some behaviour of the run has the same outcome; some has another.
    Term matches;
    Term differs;
    /// Each behaviour that may meet it, and the condition under which it does so with another outcome.
    std::vector<std::pair<const Behaviour*, Term>> others;
  };
  static Verdicts against(Subject& subject, const inputs::Inputs& inputs, const Behaviour& function,
                          const Run& run, std::span<const Behaviour> behaviours);

  enum class Standard : std::uint8_t {
    /// What the verdict asks for. One object may stand for another, so it is not transitive.
    Alike,
    /// For two behaviours of one side: whatever is alike to the first is alike to the second.
    Identical,
  };
  /// The result holds on `given` only.
  Comparison(Subject& subject, const inputs::Inputs& inputs, const Behaviour& function,
             const Behaviour& summary, const PathCondition& given, Standard standard = Standard::Alike);

  Term same() const { return same_; }
  /// Where the summary leaves unset what the function set.
  Term summaryLeavesUnset() const { return leavesUnset_; }
  /// The first scalar that differs in this model, which satisfies `given`.
  std::optional<Difference> differenceIn(const Model& model) const;

private:
  /// An object of the function's and one of the summary's that pointers at the same place lead to.
  struct Pair {
    ObjectId first;
    ObjectId second;
    const Type* element;
    /// When it is reached, when its contents agree, and the pairs that those lead to.
    Term isReached;
    Term agrees = nullptr;
    std::vector<std::pair<std::size_t, Term>> links;
  };

  /// A scalar that may differ.
  struct Compared {
    inputs::Scalar scalar;
    const memory::Contents* first;
    const memory::Contents* second;
    std::optional<std::size_t> pair;
    Term agrees;
  };

  /// Both sides give these objects the same address, so pointers into them compare as numbers.
  static bool isCommon(ObjectId id) { return id < memory::firstFixedObject; }
  static bool areCommon(const memory::Origins::Cases& cases) {
    return llvm::all_of(cases, [](const auto& each) { return isCommon(each.object); });
  }

  /// Where the condition holds and nothing else differs, the comparison cannot tell.
  void doubt(Term condition, std::string why, program::LocationId where);
  Term compareResults();
  Term compareMemory();
  Term relaxed(const Type& type, Term result);
  Term compareInputs();
  Term compareScalars(const inputs::Scalar& scalar, const memory::Contents& first,
                      const memory::Contents& second, Term matters);
  Term comparePointers(const Value& first, const Value& second, const Type& element, Term matters);
  Term compareTargets(memory::ObjectId first, memory::ObjectId second, const Value& a, const Value& b,
                      const Type& element, Term matters);
  memory::Origins::Cases casesOf(const Behaviour& behaviour, const Value& pointer);
  void findByAddress(memory::Origins::Cases& cases, const Behaviour& behaviour, Term address, Term guard);
  bool mayStandFor(const memory::Object& first, const memory::Object& second, Term matters);
  Term differInBuffer(const Value& first, const Value& second);
  void doubtIfAddress(const Value& number, Term matters);
  void doubtUnreachedBlocks();
  void link(ObjectId first, ObjectId second, const Type& element, Term guard);
  Term compareObjects(const Pair& pair);
  Term differsAsData(Word offset, const memory::Object& first, const memory::Object& second);
  Term comparePairs();
  std::string nameOfHolder(const Compared& compared) const;
  Term simplified(const Value& value) {
    return value.term ? solver_.simplify(given_, value.term) : values_.termOf(value);
  }

  Subject& subject_;
  const inputs::Inputs& inputs_;
  const Behaviour& function_;
  const Behaviour& summary_;
  const PathCondition& given_;
  Standard standard_;
  solver::Solver& solver_;
  term::Terms& terms_;
  memory::Values& values_;
  unsigned pointerWidth_;

  std::deque<Pair> pairs_;
  std::map<std::pair<ObjectId, ObjectId>, std::size_t> indexOf_;
  /// The pair whose contents are being compared; none for the result and the inputs.
  std::optional<std::size_t> current_;
  /// The end of a pointer that has been compared as a whole, in memory whose type says bytes.
  Word comparedUpTo_ = 0;
  /// The function's integers that are wide enough to hide an address, and when each matters.
  std::vector<std::pair<Term, Term>> numbers_;
  std::vector<std::pair<Term, Undecided>> doubts_;
  std::vector<Compared> compared_;
  Term same_;
  Term leavesUnset_;
};

} // namespace summbv::validation
