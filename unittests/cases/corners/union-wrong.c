// Every member of a union is compared.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
union number {
  char c;
  int i;
};

union number function(int x) {
  union number u;
  u.i = x;
  return u;
}

union number summary(int x) {
  union number u;
  u.c = x;
  return u;
}
