#include <summbv/finding.h>

#include <llvm/Support/ErrorHandling.h>

namespace summbv {

std::string_view name(FindingKind kind) {
  switch (kind) {
  case FindingKind::OutOfBounds: return "out-of-bounds";
  case FindingKind::NullDereference: return "null-dereference";
  case FindingKind::UseAfterFree: return "use-after-free";
  case FindingKind::InvalidFree: return "invalid-free";
  case FindingKind::ReadOnlyWrite: return "read-only-write";
  case FindingKind::Leak: return "leak";
  case FindingKind::Uninitialised: return "uninitialised";
  case FindingKind::DivisionByZero: return "division-by-zero";
  case FindingKind::SignedOverflow: return "signed-overflow";
  case FindingKind::InvalidShift: return "invalid-shift";
  case FindingKind::Assertion: return "assertion";
  case FindingKind::ReachError: return "reach-error";
  }
  llvm_unreachable("every kind has a name");
}

} // namespace summbv
