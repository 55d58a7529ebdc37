// The same for an array that libc writes.
// ARGS: check {}
// EXPECT: FALSE read-only-write
#include <string.h>

int main(void) {
  const char text[] = "abc";
  strcpy((char*)text, "x"); // <- here
}
