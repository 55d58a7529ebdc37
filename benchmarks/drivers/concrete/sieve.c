// Counts the primes below N with the sieve of Eratosthenes.
#include "driver.h"

static char isComposite[N];

int main(void) {
  size_t primes = 0;
  for (size_t i = 2; i < N; i++) {
    if (isComposite[i]) continue;
    primes++;
    for (size_t multiple = 2 * i; multiple < N; multiple += i) isComposite[multiple] = 1;
  }
  assert(primes <= N / 2);
  return 0;
}
