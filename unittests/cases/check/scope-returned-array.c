// An array in a returned structure does not outlive its block.
// ARGS: check {}
// EXPECT: FALSE use-after-free
struct pair {
  int values[2];
};

static struct pair make(void) { return (struct pair){{1, 2}}; }

int main(void) {
  int* p;
  {
    p = make().values;
  }
  return *p; // <- here
}
