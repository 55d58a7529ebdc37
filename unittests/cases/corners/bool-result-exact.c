// A result converts to _Bool as in C, and is not cut to a byte.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
_Bool function(int x) { return x; }

int summary(int x) { return x; }
