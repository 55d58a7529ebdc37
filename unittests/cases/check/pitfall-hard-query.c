// A query that the solver cannot answer in time is not taken for impossible.
// ARGS: check {} --timeout 0.5
// EXPECT: UNKNOWN
// SAYS: time-out
extern unsigned long __VERIFIER_nondet_ulong(void);
int main(void) {
  unsigned long a = __VERIFIER_nondet_ulong(), b = __VERIFIER_nondet_ulong();
  unsigned __int128 product = (unsigned __int128)18446744073709551557UL * 12764787846358441471UL;
  if ((unsigned __int128)a * b == product) reach_error();
  return 0;
}
