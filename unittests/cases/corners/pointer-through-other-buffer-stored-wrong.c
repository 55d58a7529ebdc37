// The same in memory, and inside an integer.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
void function(char* p, char* q, size_t* out) { *out = (size_t)q; }

void summary(char* p, char* q, size_t* out) { *out = (size_t)(p + (q - p)); }
