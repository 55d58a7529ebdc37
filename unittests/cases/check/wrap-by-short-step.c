// The one step that overflows is short, and the offset is symbolic.
// ARGS: check {} --data-model ILP32 --no-fuzz
// EXPECT: FALSE out-of-bounds
int __VERIFIER_nondet_int(void);

int main(void) {
  char bytes[4] = {0};
  int far = __VERIFIER_nondet_int();
  char* p = bytes + far;
  p += 2;
  p += far;
  return far == 0x7fffffff ? *p : 0; // <- here
}
