// The fault names the call that the summary made.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither invalid-free
// SAYS: n_allocd of what is no heap block
size_t function(void) { return 1; }

size_t summary(void) {
  char byte;
  return n_allocd(&byte); // <- here
}
