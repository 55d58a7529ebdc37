// What a large array holds is not known, and in particular is not its first contents.
// ARGS: prove {} --engine learner
// EXPECT: FALSE reach-error
int table[2000];
int main(void) {
  for (int i = 0; i < 3; i++) table[i] = i;
  sassert(table[2] == 0); // <- here
}
