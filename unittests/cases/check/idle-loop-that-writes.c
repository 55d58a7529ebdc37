// A loop that changes only memory is not idle.
// ARGS: check {} --no-fuzz
// EXPECT: FALSE reach-error
static int turns;
static void count(void) { if (++turns == 5000) reach_error(); } // <- here
int main(void) { for (;;) count(); }
