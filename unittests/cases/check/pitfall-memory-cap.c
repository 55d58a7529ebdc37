// At the memory cap no path is dropped: the search stops and says so.
// ARGS: check {} --max-memory 16M
// EXPECT: UNKNOWN
// SAYS: memory cap
#include <stdlib.h>
struct node { struct node *next; };
int main(void) {
  struct node *list = 0;
  for (int i = 0; i < 3000000; i++) {
    struct node *node = malloc(sizeof *node);
    node->next = list;
    list = node;
  }
  return 0;
}
