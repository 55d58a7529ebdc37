// What main returns keeps no block, even where an int can hold an address.
// ARGS: check {} --data-model ILP32
// EXPECT: FALSE leak
#include <stdlib.h>
int main(void) {
  return (int)malloc(4); // <- here
}
