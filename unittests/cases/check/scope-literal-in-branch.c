// A branch is a block, with or without braces.
// ARGS: check {}
// EXPECT: FALSE use-after-free
int __VERIFIER_nondet_int(void);

int main(void) {
  int* p = (int[]){0, 0};
  if (__VERIFIER_nondet_int() == 7) p = (int[]){1, 2};
  return p[1]; // <- here
}
