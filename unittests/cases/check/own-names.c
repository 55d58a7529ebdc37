// A program may use the names of the reflection API for its own functions.
// ARGS: check {}
// EXPECT: TRUE
#include <assert.h>
int maximize(int a, int b) { return a > b ? a : b; }
int main(void) { assert(maximize(__VERIFIER_nondet_int(), 3) >= 3); }
