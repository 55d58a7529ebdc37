// A literal cannot be written.
// ARGS: check {}
// EXPECT: FALSE read-only-write
int main(void) {
  char *text = "abc";
  text[1] = 'x'; // <- here
}
