// The error is in a call that never returns.
// ARGS: prove {} --engine spacer
// EXPECT: FALSE reach-error
void climb(int n) { sassert(n != 6); climb(n + 2); } // <- here
int main(void) { int n = unknown(); if (n < 3) climb(n); }
