// Assumptions that leave no input are called out.
// ARGS: check {}
// EXPECT: TRUE
// SAYS: they contradict each other
int main(void) {
  int x = __VERIFIER_nondet_int();
  __VERIFIER_assume(x > 5);
  __VERIFIER_assume(x < 3);
  reach_error();
}
