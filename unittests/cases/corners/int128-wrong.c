// All of a 128-bit argument is symbolic.
// ARGS: -func {} --funcname function --summname summary --compile x64
// EXPECT: Neither
int function(unsigned __int128 x) { return 0; }

int summary(unsigned __int128 x) { return x >> 100 == 77; }
