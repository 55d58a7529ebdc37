// That value is still any value, and a concrete run draws it again.
// ARGS: check {} --property reach-error --no-fuzz
// EXPECT: FALSE reach-error
#include <string.h>
int __VERIFIER_nondet_int(void);
void reach_error(void);

int main(void) {
  char from[20], to[20];
  const unsigned size = __VERIFIER_nondet_int();
  if (size > 20) return 0;
  memcpy(to, from, size);
  if (size == 11 && to[10] == 7 && from[11] == 8 && __VERIFIER_nondet_int() == 9) reach_error(); // <- here
}
