// The scan stops at the sentinel at the latest.
// ARGS: check {} --data-model ILP32 --no-fuzz --cross-check
// EXPECT: TRUE
#include <assert.h>
extern int __VERIFIER_nondet_int(void);
int main(void) {
  int items[12], wanted = __VERIFIER_nondet_int(), last = __VERIFIER_nondet_int(), i;
  for (i = 0; i < 12; i++) items[i] = __VERIFIER_nondet_int();
  if (last < 3 || last >= 12) return 0;
  items[last] = wanted;
  for (i = 0; items[i] != wanted; i++) {}
  assert(i <= last);
  return 0;
}
