// Z3 is weak at polynomial identities, on which the induction step of an equality with products rests.
#pragma once

#include "horn/encoding.h"

namespace summbv::horn {

/// Implications between the formulas' equalities that hold for all integers. With them, linear reasoning may
/// be enough to refute the formulas.
z3::expr_vector identitiesFor(const z3::expr_vector& formulas, Context& context, Watchdog& watchdog);

} // namespace summbv::horn
