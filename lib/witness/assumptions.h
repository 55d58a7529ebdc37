// The text of assumptions -> C expressions. Their constants are taken out, so that the thousands of
// assumptions of a long witness come down to a few shapes, each of which is compiled once.
#pragma once

#include "witness/automaton.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <span>

namespace summbv::witness {

using ShapeId = std::uint32_t;

/// A shape gets the bits of its i-th constant from a call, with i, to a function whose name starts so.
constexpr std::string_view constantCalls = "__summbv_constant_";

struct Shape {
  std::string text;
  /// The identifiers in it, without those of members.
  std::vector<std::string> names;
  bool usesResult = false;
};

/// One of the expressions that semicolons separate.
struct Conjunct {
  ShapeId shape = 0;
  llvm::SmallVector<std::uint64_t, 2> constants;
  /// If it says that something equals an integer.
  std::optional<std::uint64_t> value;
  /// As it was written.
  std::string_view text;
};

/// An assumption that is more than expressions free of side effects.
struct Refusal {
  EdgeId edge = 0;
  std::string why;
};

/// How to read `x = 1.234567e+8`. CBMC writes floats in that form, rounded to seven digits.
enum class Rounding : std::uint8_t { Exact, Interval };

class Assumptions {
public:
  /// The automaton must outlive it. `programText` tells the program's names from a producer's. Throws
  /// Refusal.
  Assumptions(const Automaton& automaton, DataModel model, std::string_view programText, Rounding rounding);

  const Shape& shape(ShapeId id) const { return shapes_[id]; }
  std::span<const Conjunct> of(EdgeId edge) const { return conjuncts_[edge]; }
  /// For each of a producer's own variables, the first edge at which an expression over it was left out.
  const std::map<std::string, EdgeId>& foreignNames() const { return foreignNames_; }
  bool hasRoundedNumbers() const { return hasRoundedNumbers_; }

private:
  using Tokens = llvm::ArrayRef<llvm::StringRef>;

  llvm::StringRef foreignNameIn(Tokens tokens);
  void addExpression(EdgeId id, const Edge& edge, Tokens tokens);
  void add(EdgeId edge, const Guard& guard, Tokens tokens);
  bool isInProgram(llvm::StringRef name);
  std::string spell(Tokens tokens, const Guard& guard, Conjunct& conjunct);

  DataModel model_;
  Rounding rounding_;
  bool hasRoundedNumbers_ = false;
  std::string_view programText_;
  llvm::StringMap<bool> programNames_;
  std::vector<Shape> shapes_;
  llvm::StringMap<ShapeId> shapeIds_;
  std::vector<llvm::SmallVector<Conjunct, 1>> conjuncts_;
  std::map<std::string, EdgeId> foreignNames_;
};

} // namespace summbv::witness
