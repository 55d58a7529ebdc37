// No invariant speaks of a list that grows.
// ARGS: prove {} --engine learner
// EXPECT: UNKNOWN
// SAYS: keep changing
#include <stdlib.h>
struct node { struct node *next; int value; };
int main(void) {
  struct node *list = 0;
  while (unknown()) { struct node *n = malloc(sizeof *n); n->next = list; n->value = 1; list = n; }
  for (; list; list = list->next) sassert(list->value == 1);
}
