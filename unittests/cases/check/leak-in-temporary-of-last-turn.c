// Nor does one that the next turn would use again.
// ARGS: check {}
// EXPECT: FALSE leak
#include <stdlib.h>

struct box {
  char* block;
};

static struct box make(void) {
  struct box made = {malloc(1)}; // <- here
  return made;
}

int main(void) {
  for (int i = 0;; i++) {
    if (i == 1) exit(0);
    if (!make().block) return 0;
  }
}
