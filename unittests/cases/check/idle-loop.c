// A path that goes round a loop which changes nothing has shown all that it will.
// ARGS: check {}
// EXPECT: TRUE
int main(void) {
  int x = __VERIFIER_nondet_int();
  while (x < 0) {}
  if (x < 0) reach_error();
}
