// A summary that never fails misses the failure.
// ARGS: -func {} --funcname function --summname summary --malloc-may-fail
// EXPECT: Under
#include <stdlib.h>

void* function(void) { return malloc(1); }

void* summary(void) { return mem_alloc(1); }
