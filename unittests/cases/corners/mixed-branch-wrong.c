// The branch for one concrete and one symbolic argument is wrong.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(int x, int y) { return x + y; }

int summary(int x, int y) { return !is_symbolic(x) && is_symbolic(y) ? y : x + y; }
