// A function with no body can change nothing through a literal.
// ARGS: prove {}
// EXPECT: TRUE
int main(void) { int x = 1; trace("starting", x); sassert(x == 1); }
