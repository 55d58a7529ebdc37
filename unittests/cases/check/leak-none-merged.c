// What a global reaches is no leak, on each of many merged paths.
// ARGS: check {}
// EXPECT: TRUE
#include <stdlib.h>
struct node { struct node *next; } *list;
int main(void) {
  for (int i = 0; i < 6; i++) {
    if (!__VERIFIER_nondet_int()) continue;
    struct node *node = malloc(sizeof *node);
    node->next = list;
    list = node;
  }
  return 0;
}
