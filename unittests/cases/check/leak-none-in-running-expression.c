// A temporary that is still to be read keeps its block, as does a variable that was jumped over.
// ARGS: check {}
// EXPECT: TRUE
#include <stdlib.h>

struct box {
  char* block;
};

static struct box make(void) {
  struct box made = {malloc(1)};
  return made;
}

static int quit(void) { exit(0); }
static void take(struct box box, int unused) { free(box.block); }

int main(void) {
  goto start;
  char* kept;
start:
  kept = malloc(1);
  take(make(), quit());
}
