// The padding before a flexible array member is not compared.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Exact
#include <stdlib.h>
#include <string.h>

struct text {
  char tag;
  int size;
  char data[];
};

struct text* function(size_t n) { return calloc(1, sizeof(struct text) + n); }

struct text* summary(size_t n) {
  struct text* t = malloc(sizeof *t + n);
  t->tag = t->size = 0;
  memset(t->data, 0, n);
  return t;
}
