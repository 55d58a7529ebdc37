// The summary's block must be at least as large.
// ARGS: -func {} --funcname function --summname summary --maxvalue 9
// EXPECT: Neither
#include <stdlib.h>

void* function(size_t n) { return malloc(n + 1); }

void* summary(size_t n) { return mem_alloc(n); }
