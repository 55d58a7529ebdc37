// A pointer that is chosen with a mask equals one that is chosen by a branch.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

char* function(int c) { return c ? calloc(1, 1) : NULL; }

char* summary(int c) { return (char*)((size_t)calloc(1, 1) & -(size_t)(c != 0)); }
