// An integer that is cast to a pointer stays a number.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

void* function(size_t n) {
  free(malloc(1));
  return (void*)n;
}

void* summary(size_t n) { return (char*)0 + n; }
