// What a precondition writes does not reach the run.
// ARGS: -func {} --funcname function --summname summary --assume '(*p = 1)'
// EXPECT: Neither
int function(char* p) { return *p; }

int summary(char* p) { return 1; }
