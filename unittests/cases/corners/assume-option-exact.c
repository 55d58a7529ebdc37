// A precondition may call functions and read buffers.
// ARGS: -func {} --funcname function --summname summary --assume 'strlen(p) == 2 && n < 0'
// EXPECT: Exact
int function(char* p, int n) { return p[2] + (n < 0); }

int summary(char* p, int n) { return 1; }
