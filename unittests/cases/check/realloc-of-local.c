// An invalid block is reported in the words of the call.
// ARGS: check {}
// EXPECT: FALSE invalid-free
// SAYS: realloc of what is no heap block: 'byte' of 1 byte,
#include <stdlib.h>

int main(void) {
  char byte;
  free(realloc(&byte, 2)); // <- here
}
