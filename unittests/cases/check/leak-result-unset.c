// The result holds the block for most inputs, and is unset for one.
// ARGS: check {} --entry make --no-fuzz --property leak
// EXPECT: FALSE leak
#include <stdlib.h>
int turns;
char* make(int key) {
  char* block = malloc(1); // <- here
  char* result;
  if (key != 123456) result = block;
  for (int i = 0; i < 9; ++i) turns += key >> i & 1;
  return result;
}
