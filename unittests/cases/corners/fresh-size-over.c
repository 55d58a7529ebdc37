// A block of a fresh size can be too small.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Over
#include <stdlib.h>

void* function(size_t n) { return malloc(n); }

void* summary(size_t n) { return malloc((size_t)sym_var(2)); }
