// Tagged pointers match by their blocks.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
#include <stdlib.h>

size_t function(int tag) { return (size_t)calloc(1, 1) | (tag & 1); }

size_t summary(int tag) {
  free(malloc(1));
  return (size_t)calloc(1, 1) + (tag & 1);
}
