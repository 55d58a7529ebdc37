// A node that is not freed is a difference.
// ARGS: -func {} --funcname function --summname summary --depth 3
// EXPECT: Neither
#include <stdlib.h>

struct node {
  struct node* next;
};

void function(struct node* n) {
  while (n) {
    struct node* next = n->next;
    free(n);
    n = next;
  }
}

void summary(struct node* n) {
  free(n->next);
  free(n);
}
