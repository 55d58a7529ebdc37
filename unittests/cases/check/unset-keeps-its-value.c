// An uninitialised variable has any value, but only one.
// ARGS: check {} --property reach-error
// EXPECT: TRUE
extern void reach_error(void);
int main(void) {
  int x;
  if (x == 1 && x == 2) reach_error();
  return 0;
}
