// Symbolic values and a model -> values that a person can read.
#pragma once

#include "exec/image.h"
#include "inputs/inputs.h"

namespace summbv::inputs {

/// Of a larger block or global array, only the start is shown.
constexpr Word mostBytesShown = 1 << 16;

class Describer {
public:
  Describer(exec::Engine& engine, exec::Image& image, const Inputs& inputs, const memory::Memory& memory,
            const term::Model& model)
      : engine_(engine), image_(image), inputs_(inputs), memory_(memory), model_(model) {}

  Datum describe(const Type& type, const memory::Contents& contents, Word offset = 0, std::string name = {});
  /// Makes an input buffer one of those that `buffers` describes.
  void include(memory::ObjectId id) { nameOf(id, *inputs_.bufferOf(id)->element); }
  /// The objects that pointers have led to so far, and those that they lead to. Inputs come first.
  std::vector<Buffer> buffers();
  /// The input buffers among them.
  std::vector<memory::ObjectId> inputBuffers() const;

private:
  struct Reached {
    memory::ObjectId id;
    const Type* element;
    std::string name;
  };

  std::vector<Datum> describeElements(const Type& element, Word count, const memory::Contents& contents,
                                      Word offset);
  memory::ObjectId objectOf(const Value& value);
  bool holdsPointer(const memory::Contents& contents, Word offset);
  Datum describeScalar(const Scalar& scalar, const memory::Contents& contents);
  void describePointer(Datum& datum, const Type& type, const Value& value, Word address);
  Buffer describeBuffer(const Reached& reached);
  std::string nameOf(memory::ObjectId id, const Type& element);
  llvm::APInt valueOf(Term term) { return engine_.solver.evaluator().bits(model_, term); }
  Word wordOf(const Value& value) { return value.term ? valueOf(value.term).getZExtValue() : value.word; }

  exec::Engine& engine_;
  exec::Image& image_;
  const Inputs& inputs_;
  const memory::Memory& memory_;
  const term::Model& model_;
  std::vector<Reached> reached_;
  std::map<memory::ObjectId, std::size_t> indexOf_;
  unsigned blocks_ = 0;
};

} // namespace summbv::inputs
