// The flexible member of an inner structure runs on into the outer one's padding.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
// SAYS: byte 6 of r
struct text {
  char tag;
  char data[];
};

struct record {
  int size;
  struct text text;
};

void function(struct record* r) { r->text.data[1] = 1; }

void summary(struct record* r) { r->text.data[1] = 2; }
