#include <seahorn/seahorn.h>

int main(void) {
  int n = unknown(), sum = 0;
  assume(n >= 0);
  for (int i = 1; i <= n; i++) sum += i;
  sassert(2 * sum == n * (n + 1));
}
