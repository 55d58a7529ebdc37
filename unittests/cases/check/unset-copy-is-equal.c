// Where unset bits have any value, a copy has the same as its original.
// ARGS: check {} --property reach-error
// EXPECT: TRUE
#include <string.h>
int __VERIFIER_nondet_int(void);
void reach_error(void);

struct large {
  int values[9];
};

static int last(struct large copy) { return copy.values[8]; }

int main(void) {
  struct large s, t, u;
  t = s;
  if (t.values[1] != s.values[1] || last(u) != last(u)) reach_error();

  char from[12], to[12];
  const unsigned size = __VERIFIER_nondet_int(), start = __VERIFIER_nondet_int() & 1;
  if (size < 1 || size > 11) return 0;
  memcpy(to, from + start, size);
  if (to[size - 1] != from[start + size - 1]) reach_error();
}
