// A C signature and its bounds -> symbolic arguments.
#pragma once

#include "exec/engine.h"
#include "inputs/fields.h"
#include "memory/memory.h"

#include <llvm/ADT/DenseSet.h>

#include <deque>

namespace summbv::inputs {

constexpr Word defaultArraySize = 5;

/// Values for some of the variables, which then become constants.
using Pins = llvm::DenseMap<Term, Word>;

struct Variable {
  enum class Kind : std::uint8_t { Address, Shape, Argument, Element, Character };

  Term term = nullptr;
  Kind kind = Kind::Element;
  /// Counted from 0; `noArgument` for a global.
  unsigned argument = 0;
  bool isFloat = false;
  /// Its value in the sample that is not all zeros. For an address, its usual one.
  Word sample = 0;

  static constexpr unsigned noArgument = ~0U;
};

struct InputBuffer {
  memory::ObjectId id = 0;
  std::string name;
  const Type* element = nullptr;
  Word size = 0;
  Term addressVariable = nullptr;
};

/// A C value, as it would lie in memory.
struct Typed {
  const Type* type = nullptr;
  memory::Contents contents;
};

/// Making them twice with the same arguments gives the same variables.
struct Inputs {
  explicit Inputs(unsigned pointerWidth) : memory(pointerWidth) {}
  /// The objects in `memory` refer to the names in `buffers`.
  Inputs(const Inputs&) = delete;
  Inputs(Inputs&&) = default;

  /// Nothing if the pins contradict the bounds.
  std::optional<solver::PathCondition> domain;
  memory::Memory memory;
  /// One with a C constant for its value is left unset, for the program to fill in.
  std::vector<Typed> arguments;
  /// In the order of the widths asked for.
  std::vector<Value> globals;
  std::deque<InputBuffer> buffers;
  /// The types of the buffers that hold a structure with an open end.
  std::deque<BlockType> stretchedTypes;
  std::vector<Variable> variables;
  /// The variables that belong to no member of their structure.
  llvm::DenseSet<Term> padding;
  /// For each argument, what it ranges over, in words.
  std::vector<std::string> phrases;
  /// The arguments that are strings, and the signed ones whose bound leaves no negative value.
  std::vector<unsigned> strings;
  std::vector<unsigned> neverNegative;

  const InputBuffer* bufferOf(memory::ObjectId id) const {
    return id >= memory::firstInputObject && id < memory::firstListObject
               ? &buffers[id - memory::firstInputObject]
               : nullptr;
  }
  /// The domain keeps only the first few buffers apart, so a counterexample is checked.
  bool areApartIn(const term::Model& model) const;
};

/// Throws Error if the bounds do not fit the signature, or a type cannot be made. `globals` are the integer
/// variables that are inputs too.
Inputs makeInputs(exec::Engine& engine, const program::Signature& signature, unsigned pointerWidth,
                  const Bounds& bounds, std::span<const Type* const> globals, const Pins& pins);

/// A message, with the names that there are.
std::string noSuchArgument(const std::string& name, const std::vector<program::Parameter>& parameters);

/// The C constant that the bounds give an argument, if any.
const std::string* constantFor(const Bounds& bounds, unsigned argument);

} // namespace summbv::inputs
