// Arithmetic hides that the result points to a block, whose contents differ.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Unknown
#include <stdlib.h>

static size_t boxed(char value) {
  char* block = malloc(1);
  *block = value;
  return (size_t)block / 16 * 16;
}

size_t function(void) { return boxed(1); }

size_t summary(void) { return boxed(2); }
