// A path that cannot be followed is not left out of the proof.
// ARGS: prove {} --engine learner
// EXPECT: UNKNOWN
// SAYS: 'scramble' has no body
int main(void) {
  int x = 0;
  while (unknown()) if (++x == 5) scramble(&x);
  sassert(x >= 0);
}
