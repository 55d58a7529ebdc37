// Every order of two buffers counts.
// ARGS: -func {} --funcname function --summname summary --compile x64
// EXPECT: Neither
int function(char* p, char* q) { return 1; }

int summary(char* p, char* q) { return p < q; }
