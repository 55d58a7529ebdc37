// A nop does not end the path.
// ARGS: check {} --data-model ILP32
// EXPECT: FALSE reach-error
int main(void) {
  __asm__("nop");
  reach_error(); // <- here
}
