// A cycle of one node is not a cycle of two.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
#include <stdlib.h>

struct node {
  struct node* next;
};

struct node* function(void) {
  struct node* a = malloc(sizeof *a);
  a->next = a;
  return a;
}

struct node* summary(void) {
  struct node *a = malloc(sizeof *a), *b = malloc(sizeof *b);
  a->next = b;
  b->next = a;
  return a;
}
