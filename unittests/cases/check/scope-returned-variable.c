// A structure that is returned is not the variable that takes it.
// ARGS: check {}
// EXPECT: FALSE use-after-free
struct large {
  long values[8];
};
static struct large* last;

static struct large make(void) {
  struct large made = {{1}};
  last = &made;
  return made;
}

int main(void) {
  struct large kept = make();
  return last->values[0] - kept.values[0]; // <- here
}
