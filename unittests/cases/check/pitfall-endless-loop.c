// A search that does not end proves nothing.
// ARGS: check {} --timeout 0.5
// EXPECT: UNKNOWN
// SAYS: time-out
int main(void) {
  unsigned long long turns = 0;
  while (__VERIFIER_nondet_int()) turns++;
  if (turns == 1ULL << 60) reach_error();
  return 0;
}
