// What a function can reach, going by the text of the user's code.
#pragma once

#include "exec/image.h"

#include <map>
#include <set>

namespace summbv::exec {

class Reach {
public:
  /// What `suppliers` return may be passed to the entry.
  Reach(Image& image, program::FunctionId entry, std::span<const program::FunctionId> suppliers = {});

  /// The entry, and every function that it mentions directly or not. Models are listed but not looked into.
  const std::vector<Routine*>& routines() const { return routines_; }
  /// The globals mentioned, and for each whether anything but a read is done with it.
  const std::map<program::GlobalId, bool>& globals() const { return globals_; }
  /// Whether a call can lead to a hook that is a query. The callee is null for an indirect call.
  bool mayQuery(const Routine* callee) const;

private:
  void scan(Routine& routine);
  void mention(program::Symbol symbol, bool isReadOnly);
  void findQueries();

  Image& image_;
  std::vector<Routine*> routines_;
  std::set<const Routine*> known_;
  std::map<program::GlobalId, bool> globals_;
  std::vector<program::GlobalId> unscannedGlobals_;
  /// Who calls each routine. The key for indirect calls is null.
  std::map<const Routine*, std::set<const Routine*>> callers_;
  std::set<const Routine*> querying_;
};

} // namespace summbv::exec
