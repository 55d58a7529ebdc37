// The padding of an array in a new block is not compared.
// ARGS: -func {} --funcname function --summname summary --arraysize 2
// EXPECT: Exact
#include <stdlib.h>

struct item {
  char tag;
  int size;
};

struct item* function(struct item* a) {
  struct item* r = malloc(2 * sizeof *r);
  r[0] = a[0];
  r[1] = a[1];
  return r;
}

struct item* summary(struct item* a) {
  struct item* r = malloc(2 * sizeof *r);
  for (int i = 0; i < 2; i++) {
    r[i].tag = a[i].tag;
    r[i].size = a[i].size;
  }
  return r;
}
