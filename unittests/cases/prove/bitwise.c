// Integers cannot say this, and bit-vectors can.
// ARGS: prove {} --engine learner
// EXPECT: TRUE
int main(void) {
  unsigned x = 200;
  while (unknown()) x &= unknown();
  sassert(x <= 200);
}
