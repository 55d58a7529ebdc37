// A left shift into the sign bit is an overflow.
// ARGS: check {} --property no-overflow
// EXPECT: FALSE signed-overflow
int main(void) { return 1 << (__VERIFIER_nondet_int() & 31); } // <- here
