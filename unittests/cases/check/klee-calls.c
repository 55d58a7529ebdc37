// KLEE's calls work undeclared, and a concrete run repeats their answers.
// ARGS: check {}
// EXPECT: FALSE assertion
int main(void) {
  int x = klee_range(-3, 4, "x"), y = klee_int("y");
  if (x < -3 || x > 3) reach_error();
  if (y == 0) klee_silent_exit(0);
  klee_warning("going on");
  if (!klee_is_symbolic(x) || klee_is_symbolic(klee_get_value_i32(x))) reach_error();
  klee_assert(y != 0);
  klee_assert(x != -2 || y != 70000); // <- here
}
