// The temporary for a returned structure keeps no block.
// ARGS: check {}
// EXPECT: FALSE leak
// SAYS: of 1 byte is lost
#include <stdlib.h>

struct box {
  char* block;
};

static struct box make(void) {
  struct box made = {malloc(1)}; // <- here
  return made;
}

int main(void) {
  make();
  exit(0);
}
