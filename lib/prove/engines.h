// The ways to a verdict. Each runs on a thread of its own, and throws Undecided if it has no more to try.
#pragma once

#include "prove/proof.h"

namespace summbv::proving {

/// Called when a search has followed every run, and is about to have that checked.
using OnClaim = llvm::function_ref<void()>;

/// `check`'s search and its random runs.
Verdict searchAllRuns(Board& board, Watchdog& watchdog, OnClaim onClaim);

/// Follows each path apart, and ends one that comes to a state which another has been in. So it ends, and
/// is exact, on a program with finitely many states.
Verdict searchAllStates(Board& board, Watchdog& watchdog, OnClaim onClaim);

/// Concrete runs of growing length. They find, and never prove.
Verdict tryLongRuns(Board& board, Watchdog& watchdog);

/// It makes concrete runs, so the problem must have been made with this watchdog.
Verdict learnInvariants(Problem& problem, Board& board, Watchdog& watchdog);

Verdict askSpacer(const Problem& problem, Board& board, Watchdog& watchdog);

} // namespace summbv::proving
