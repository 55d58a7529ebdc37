// No loop is assumed to end early.
// ARGS: check {} --no-fuzz
// EXPECT: FALSE reach-error
int main(void) {
  unsigned n = __VERIFIER_nondet_uint(), i = 0;
  while (i < n && i < 2000) i++;
  if (i == 1500) reach_error(); // <- here
  return 0;
}
