// Each way of reading takes the next bytes.
// ARGS: check {} --sym-stdin 8
// EXPECT: FALSE division-by-zero
#include <stdio.h>
#include <unistd.h>
int main(void) {
  char first, line[3];
  int number;
  if (read(0, &first, 1) != 1 || first != 'n' || getchar() != '=') return 0;
  if (!fgets(line, sizeof line, stdin) || line[0] != '\n' || scanf("%2d", &number) != 1) return 0;
  return 1 / (number - 42); // <- here
}
