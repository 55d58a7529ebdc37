// The elements of an input's flexible array member are made like any others.
// ARGS: -func {} --funcname function --summname summary --arraysize 2
// EXPECT: Neither
struct words {
  int count;
  char* word[];
};

int function(struct words* w) { return w->word[1][0]; }

int summary(struct words* w) { return w->word[0][0]; }
