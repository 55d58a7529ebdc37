// A block that the entry returns is no leak.
// ARGS: check {} --entry copy
// EXPECT: TRUE
#include <string.h>
char *copy(const char *text) { return strdup(text); }
