// An over-read that reaches the result is a fault.
// ARGS: -func {} --funcname function --summname summary --allow-overread
// EXPECT: Neither
int function(char* p) { return 0; }

int summary(char* p) { return p[5] == 77; }
