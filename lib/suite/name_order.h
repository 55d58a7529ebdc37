#pragma once

#include <llvm/ADT/StringRef.h>

namespace summbv::suite {

/// The order of jobs in shards and tables, in which `job9` comes before `job10`.
struct NameOrder {
  bool operator()(llvm::StringRef a, llvm::StringRef b) const { return a.compare_numeric(b) < 0; }
};

} // namespace summbv::suite
