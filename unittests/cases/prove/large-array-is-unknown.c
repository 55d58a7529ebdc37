// An error that only the forgotten contents allow is no finding.
// ARGS: prove {} --engine learner
// EXPECT: UNKNOWN
// SAYS: does not reproduce
int table[2000];
int main(void) {
  while (unknown()) table[7] = 1;
  sassert(table[7] < 2);
}
