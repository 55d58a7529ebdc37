// An argument converts to the summary's type.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(int x) { return x; }

int summary(char x) { return x; }
