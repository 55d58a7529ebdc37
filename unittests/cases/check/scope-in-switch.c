// So does a local whose declaration a `case` jumps over.
// ARGS: check {}
// EXPECT: FALSE use-after-free
// SAYS: in 'x' of 4 bytes
int __VERIFIER_nondet_int(void);

int main(void) {
  int* p;
  switch (__VERIFIER_nondet_int()) {
    int x;
  case 1:
    x = 1;
    p = &x;
    break;
  default: return 0;
  }
  return *p; // <- here
}
