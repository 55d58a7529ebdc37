// To take the last byte is not to meet the end; to look for a number beyond it is.
// ARGS: check {} --sym-stdin 1
// EXPECT: TRUE
#include <assert.h>
#include <stdio.h>
int main(void) {
  char c;
  int number;
  assert(scanf("%c", &c) == 1 && !feof(stdin));
  assert(scanf("%d", &number) == EOF && feof(stdin));
}
