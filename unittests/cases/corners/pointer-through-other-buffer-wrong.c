// The address is the same, but no access through the summary's pointer is valid.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
char* function(char* p, char* q) { return q; }

char* summary(char* p, char* q) { return p + (q - p); }
