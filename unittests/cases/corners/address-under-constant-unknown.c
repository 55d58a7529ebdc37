// The integer is concrete, and nowhere near the block.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Unknown
// SAYS: may hide the address
#include <stdlib.h>

static size_t boxed(char value, size_t key) {
  char* block = malloc(1);
  *block = value;
  return (size_t)block ^ 0x55550000;
}

size_t function(size_t key) { return boxed(1, key); }

size_t summary(size_t key) { return boxed(2, key); }
