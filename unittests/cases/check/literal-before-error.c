// A literal outlives its statement, also where a witness observes that.
// ARGS: check {}
// EXPECT: FALSE reach-error
int __VERIFIER_nondet_int(void);
void reach_error(void);

static int* pass(int* p) { return p; }

int main(void) {
  int* p;
  p = pass(&(int){__VERIFIER_nondet_int()});
  int* q = pass((int[]){__VERIFIER_nondet_int()});
  if (*p == 3 && *q == 4) reach_error(); // <- here
}
