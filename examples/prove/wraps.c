#include <seahorn/seahorn.h>

int main(void) {
  unsigned size = 1;
  while (unknown()) size *= 1024;
  sassert(size > 0);
}
