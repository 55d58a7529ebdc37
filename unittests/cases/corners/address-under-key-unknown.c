// A symbolic integer hides the address of a block, whose contents differ.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Unknown
// SAYS: may hide the address
#include <stdlib.h>

static size_t boxed(char value, size_t key) {
  char* block = malloc(1);
  *block = value;
  return (size_t)block ^ key;
}

size_t function(size_t key) { return boxed(1, key); }

size_t summary(size_t key) { return boxed(2, key); }
