// What a function does to its own copy of a structure is no outcome.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
struct big {
  int v[9];
};

int function(struct big b) { return b.v[8]++; }

int summary(struct big b) { return b.v[8]; }
