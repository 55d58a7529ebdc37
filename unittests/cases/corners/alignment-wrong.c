// Every alignment of a buffer counts.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(char* p) { return 0; }

int summary(char* p) { return ((size_t)p & 7) == 5; }
