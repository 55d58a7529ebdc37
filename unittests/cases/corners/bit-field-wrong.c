// A neighbouring bit-field must be left alone.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
struct flags {
  unsigned a : 3;
  int b : 5;
  unsigned c : 9;
};

void function(struct flags* p) { p->a = 1; }

void summary(struct flags* p) { *(char*)p = 1; }
