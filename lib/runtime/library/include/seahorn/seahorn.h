// The calls of SeaHorn's programs, which summbv has built in.
#pragma once

void __VERIFIER_error(void);
void __VERIFIER_assume(int condition);

#define assume __VERIFIER_assume
#define sassert(condition) ((condition) ? (void)0 : __VERIFIER_error())
