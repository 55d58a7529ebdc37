// Blocks at different addresses match inside an integer that is wider than a pointer.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

unsigned long long function(void) {
  char* p = malloc(1);
  *p = 1;
  return (size_t)p;
}

unsigned long long summary(void) {
  free(malloc(9));
  char* p = malloc(1);
  *p = 1;
  return (size_t)p;
}
