// An array after a label is unset each time its declaration is reached.
// ARGS: check {}
// EXPECT: FALSE uninitialised
int main(void) {
  int turn = 0;
again:;
  int a[2];
  if (turn == 0) a[0] = 1;
  if (a[0] && turn++ == 0) goto again; // <- here
}
