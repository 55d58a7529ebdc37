// Symbolic arguments, of a symbolic number.
// ARGS: check {} --sym-args 0 2 3 --no-fuzz
// EXPECT: FALSE out-of-bounds
#include <string.h>
int main(int argc, char **argv) {
  if (argv[argc] != 0 || argc > 3) reach_error();
  char name[3];
  if (argc == 3 && strcmp(argv[1], "-n") == 0) strcpy(name, argv[2]); // <- here
  return 0;
}
