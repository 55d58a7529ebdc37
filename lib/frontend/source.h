// C source, and what it says that its IR does not.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace summbv::frontend {

struct Source {
  std::string name;
  std::string text;
  bool isPreprocessed = false;
};

struct FunctionFacts {
  /// The file itself defines it, and not a header.
  bool isInMainFile = false;
  /// For each parameter.
  std::vector<std::optional<std::uint64_t>> declaredLengths;
};

/// The alignments of packed structures and unions, by line and tag.
using PackedAlignments = std::map<std::pair<unsigned, std::string>, std::uint32_t>;

struct SourceFacts {
  llvm::StringMap<FunctionFacts> functions;
  /// The line and column of each `break`, `continue`, `goto` and `return`. Other jumps are no code.
  llvm::DenseSet<std::pair<unsigned, unsigned>> jumpStatements;
  PackedAlignments packedAlignments;
};

} // namespace summbv::frontend
