// The same for a parameter.
// ARGS: check {}
// EXPECT: FALSE read-only-write
static void set(const int x) {
  *(int*)&x = 2; // <- here
}

int main(void) { set(1); }
