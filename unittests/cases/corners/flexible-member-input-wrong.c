// The same holds for a flexible array member of an input.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
struct text {
  int size;
  char tag;
  char data[];
};

void function(struct text* t) { t->data[1] = 1; }

void summary(struct text* t) { t->data[1] = 2; }
