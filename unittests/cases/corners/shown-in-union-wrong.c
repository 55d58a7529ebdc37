// The sides differ only in the padding of the member of a union that is shown.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
// SAYS: byte 1 of u
union both {
  struct {
    char tag;
    int value;
  } wide;
  char narrow[2];
};

void function(union both* u) { u->narrow[1] = 1; }

void summary(union both* u) { u->narrow[1] = 2; }
