// A call of the error function is the error, whatever its linkage and its body.
// ARGS: check {} --property unreach-call
// EXPECT: FALSE reach-error
static inline __attribute__((always_inline)) void reach_error(void) {}

int main(void) { reach_error(); }
