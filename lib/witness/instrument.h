// Adds calls to the program's text at the sites that a witness speaks of, and compiles it.
#pragma once

#include "witness/plan.h"

namespace summbv::witness {

// The functions that the added code calls. They have no bodies, and the observer hooks them.

/// `(site, outcome)`: the run has come to a site.
constexpr std::string_view visitCall = "__summbv_visit";
/// `()`: the check to make next, or -1.
constexpr std::string_view nextCall = "__summbv_next";
/// `(truth)`: the result of that check.
constexpr std::string_view holdsCall = "__summbv_holds";

class Instrumented {
public:
  /// Tells the plan of the checks that do not compile, and settles it. Throws Refusal or Error.
  Instrumented(const frontend::Source& source, const frontend::Settings& settings, Plan& plan);

  const frontend::UnitRef& unit() const { return unit_; }
  /// The offset in the source as it was given. Within added code, that of the place where it was added.
  unsigned offsetOf(const SourceLocation& where) const;

private:
  /// Text that was added, and where its end is in the original.
  struct Shift {
    Span added;
    unsigned original = 0;
  };

  frontend::UnitRef unit_;
  std::vector<Shift> shifts_;
  Lines lines_{""};
};

} // namespace summbv::witness
