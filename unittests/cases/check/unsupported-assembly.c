// What cannot be run is named.
// ARGS: check {}
// EXPECT: UNKNOWN
// SAYS: assembly
int main(void) {
  if (__VERIFIER_nondet_int()) __asm__("cpuid");
  return 0;
}
