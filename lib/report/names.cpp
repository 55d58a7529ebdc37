#include <summbv/report.h>

#include <llvm/Support/ErrorHandling.h>

namespace summbv {

std::string_view name(Verdict verdict, Spelling spelling) {
  const bool isLower = spelling == Spelling::Lower;
  switch (verdict) {
  case Verdict::Exact: return isLower ? "exact" : "Exact";
  case Verdict::Under: return isLower ? "under-approximation" : "Under-approximation";
  case Verdict::Over: return isLower ? "over-approximation" : "Over-approximation";
  case Verdict::Neither: return isLower ? "bug" : "N/A (Not under/over-approximation)";
  case Verdict::Unknown: return isLower ? "unknown" : "Unknown";
  }
  llvm_unreachable("not a verdict");
}

std::string_view name(Context context) {
  switch (context) {
  case Context::Symbolic: return "symbolic";
  case Context::Concrete: return "concrete";
  case Context::Mixed: return "mixed";
  }
  llvm_unreachable("not a context");
}

std::string_view name(DataModel model) { return model == DataModel::ILP32 ? "ILP32" : "LP64"; }

std::string_view name(Replay::Result result) {
  switch (result) {
  case Replay::Result::Agrees: return "agrees";
  case Replay::Result::Disagrees: return "disagrees";
  case Replay::Result::NotRun: return "could not run";
  }
  llvm_unreachable("not a replay's result");
}

} // namespace summbv
