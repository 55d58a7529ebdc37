// A left shift of a negative number wraps, and is not left out.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(int x) { return x << 1; }

int summary(int x) { return x < 0 ? 0 : x * 2; }
