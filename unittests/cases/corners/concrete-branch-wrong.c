// The branch for a concrete argument is wrong for one value that no sample has.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(int x) { return x; }

int summary(int x) { return !is_symbolic(x) && x == 12345 ? 0 : x; }
