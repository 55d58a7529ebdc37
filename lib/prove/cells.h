// A state as a list of scalars, by which two states at one place can be compared.
#pragma once

#include "check/instance.h"
#include "exec/path.h"

namespace summbv::proving {

using checking::Instance;
using exec::ObjectId;
using exec::State;
using memory::Object;
using memory::Value;
using term::Term;
using term::Word;

/// A state between two stretches of a run. As a function is called or returns, it has no frame.
struct Snapshot {
  State state;
  /// The arguments, or the result.
  std::vector<Value> passed;
};

struct Cell {
  enum class In : std::uint8_t { Passed, Register, Size, Contents };

  In in = In::Passed;
  /// The depth of a frame, or an object.
  std::uint32_t owner = 0;
  /// Of a passed value or a register, or the offset in an object.
  std::uint32_t index = 0;
  std::uint32_t bytes = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// A scalar of an object. An object's fields have each of its bytes once.
struct Field {
  std::uint32_t offset = 0;
  std::uint32_t bytes = 0;
  bool isSigned = true;
  bool isInteger = false;
  /// What follows the object's name in C; nothing where its type does not tell.
  std::optional<std::string> path;
  /// Of a global: its value as the program starts.
  std::optional<Value> initial;
};

class Cells {
public:
  explicit Cells(Instance& instance) : instance_(instance), values_(instance.engine.values) {}

  Value read(const Snapshot& snapshot, Cell cell) const;
  void write(Snapshot& snapshot, Cell cell, const Value& value) const;

  /// Those that the rest of the run may read.
  void forEachRegister(const State& state, llvm::function_ref<void(Cell, const Value&)> visit) const;
  /// Where each frame is, and what locals it has.
  static void forEachWordOfStack(const State& state, llvm::function_ref<void(Word)> visit);

  /// Such an object has no fields.
  static bool isLarge(const Object& object);
  /// Whether a large object is as it was made.
  bool isPristine(ObjectId id, const Object& object) const;
  /// None for a large or a dead object.
  std::span<const Field> fieldsOf(ObjectId id, const Object& object);
  static Cell cellOf(ObjectId id, const Field& field) {
    return {Cell::In::Contents, id, field.offset, field.bytes};
  }
  Value read(const Object& object, const Field& field) const {
    return object.contents.read(values_, field.offset, field.bytes);
  }

  /// The function that has this local, and its entry there. Null for any other object.
  std::pair<const exec::Routine*, const program::Local*> declarationOf(const Object& object) const;

private:
  const program::Type* typeOf(ObjectId id, const Object& object) const;
  std::vector<Field> layOut(ObjectId id, const Object& object) const;

  Instance& instance_;
  memory::Values& values_;
  /// By a global's id, or else by the address of the object's name; and by its size.
  llvm::DenseMap<std::pair<Word, Word>, std::vector<Field>> layouts_;
};

const exec::Frame& frameAt(const State& state, std::uint32_t depth);

inline bool isError(const exec::Path& path) {
  return path.end == exec::Path::End::Faulted && path.fault.kind == FindingKind::ReachError;
}

/// Throws Undecided if the program can tell a state from one that stands for it.
void requireNoReflection(Instance& instance);

} // namespace summbv::proving
