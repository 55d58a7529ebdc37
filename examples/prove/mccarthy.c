#include <seahorn/seahorn.h>

int f91(int x) { return x > 100 ? x - 10 : f91(f91(x + 11)); }

int main(void) {
  int x = unknown();
  if (x <= 100) sassert(f91(x) == 91);
}
