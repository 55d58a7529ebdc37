// The padding of a result is not compared.
// ARGS: -func {} --funcname function --summname summary --compile x64
// EXPECT: Exact
#include <string.h>

struct pair {
  char c;
  long n;
};

struct pair function(char c) {
  struct pair r;
  memset(&r, 7, sizeof r);
  r.c = c;
  r.n = 1;
  return r;
}

struct pair summary(char c) {
  struct pair r;
  r.c = c;
  r.n = 1;
  return r;
}
