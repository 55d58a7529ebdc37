// 2^N paths that cannot merge: each has a call stack of its own, and exits without returning.
#include "driver.h"

#include <stdlib.h>

static unsigned char input[N];

static void descend(size_t depth, uint32_t state) {
  for (int round = 0; round < 200; round++) state = (state ^ state >> 15) * 2654435761u + 1;
  if (depth == N) exit(state & 1);
  if (input[depth] <= state % 255)
    descend(depth + 1, state + 1);
  else
    descend(depth + 1, ~state);
}

int main(void) {
  MAKE_SYMBOLIC(input);
  descend(0, 1);
}
