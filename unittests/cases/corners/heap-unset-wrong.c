// The summary must set what the function sets.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

void* function(void) { return calloc(1, 2); }

void* summary(void) { return malloc(2); }
