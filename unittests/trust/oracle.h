// An oracle for validations that shares nothing with summbv: it runs both sides natively on every input.
#pragma once

#include "workspace.h"

#include <summbv/validate.h>

namespace trust {

struct Domain {
  /// In bytes; 0 for a scalar.
  int size = 0;
  bool terminated = false;
  /// What the scalar, or each free byte of the buffer, can be.
  std::vector<long> values;
};

/// Two C sources. Each defines the function `name`, and starts each definition at the start of a line.
struct Pair {
  std::string name;
  std::string function;
  std::string summary;
  std::vector<Domain> domains;
};

struct Relation {
  /// The function is defined on some input.
  bool defined = false;
  bool missing = false;
  bool extra = false;
  bool faults = false;
  /// The summary used up its steps or its memory on some input.
  bool diverges = false;

  summbv::Verdict verdict() const;
};

/// Compiles all pairs into one LP64 program, and returns what it finds for each.
std::vector<Relation> relateNatively(const Workspace& workspace, const std::vector<Pair>& pairs);

/// The same question for summbv, but for the bounds.
summbv::Validation validationOf(const Workspace& workspace, const Pair& pair);

/// The size of the buffers in a `libcPair`.
constexpr int libcBufferSize = 3;
/// The largest of its `size_t` arguments.
constexpr long libcLargestCount = 4;

/// A summary of a function of examples/libc, with telling values for its arguments.
Pair libcPair(const std::string& name, std::string summary);

} // namespace trust
