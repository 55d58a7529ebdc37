// scanf takes a sign that no digit follows.
// ARGS: check {} --sym-stdin 2
// EXPECT: TRUE
#include <assert.h>
#include <stdio.h>
int main(void) {
  int number;
  if (ungetc(getchar(), stdin) != '-' || scanf("%d", &number) != 0) return 0;
  assert(getchar() != EOF && getchar() == EOF);
}
