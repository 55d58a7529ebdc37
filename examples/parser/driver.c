// Every text of up to SIZE - 1 characters.
#include "settings.h"

#include <assert.h>
#include <klee/klee.h>

#ifndef SIZE
#define SIZE 10
#endif

int main(void) {
  char text[SIZE];
  klee_make_symbolic(text, sizeof text, "text");
  klee_assume(text[SIZE - 1] == 0);
  struct Setting settings[MostSettings];
  const int count = parseSettings(text, settings);
  assert(count >= -1 && count <= MostSettings);
  return 0;
}
