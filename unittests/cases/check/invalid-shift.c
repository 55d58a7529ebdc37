// One count is too large.
// ARGS: check {}
// EXPECT: FALSE invalid-shift
int main(void) { return 1u << ((unsigned)__VERIFIER_nondet_uint() % 33) == 3; } // <- here
