// A variable that is jumped over keeps nothing from the last turn.
// ARGS: check {}
// EXPECT: FALSE uninitialised
int main(void) {
  for (int i = 0; i < 2; i++) {
    switch (i) {
      int x;
    case 0: x = 1; break;
    case 1:
      if (x) return 1; // <- here
    }
  }
}
