// The search ends when it has seen each state.
// ARGS: prove {} --engine search
// EXPECT: TRUE
int main(void) {
  for (int state = 1;; sassert(state != 0)) state = unknown() ? state * 3 % 101 : state * 7 % 101;
}
