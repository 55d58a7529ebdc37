// Standard input has exactly its bytes.
// ARGS: check {} --sym-stdin 3
// EXPECT: TRUE
#include <assert.h>
#include <stdio.h>
int main(void) {
  char bytes[8];
  int first = getc(stdin);
  assert(first != EOF && ungetc(first, stdin) == first && !feof(stdin));
  assert(fread(bytes, 1, sizeof bytes, stdin) == 3 && bytes[0] == (char)first);
  assert(feof(stdin) && getchar() == EOF);
}
