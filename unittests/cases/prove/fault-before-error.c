// Only the fault keeps each run from the error, which the report must say.
// ARGS: prove {} --engine learner
// EXPECT: TRUE
// SAYS: out-of-bounds at
int main(void) {
  int table[4], *end = table + 4;
  while (unknown()) {}
  *end = 1;
  reach_error();
}
