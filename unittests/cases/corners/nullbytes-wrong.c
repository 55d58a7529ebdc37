// The bytes after a forced NUL are symbolic.
// ARGS: -func {} --funcname function --summname summary --nullbytes 1
// EXPECT: Neither
int function(char* p) { return 0; }

int summary(char* p) { return p[4]; }
