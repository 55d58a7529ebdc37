// An uninitialised local has any value, and keeps it.
// ARGS: prove {}
// EXPECT: FALSE reach-error
int main(void) {
  int unset, i = 0;
  while (i < 3) i++;
  sassert(unset != 41 + i); // <- here
}
