// What cannot be run ends only its own path.
// ARGS: check {} --no-fuzz
// EXPECT: FALSE null-dereference
#include <pthread.h>
int main(void) {
  pthread_t thread;
  int *nowhere = 0;
  if (__VERIFIER_nondet_int() != 99) return pthread_create(&thread, 0, 0, 0);
  return *nowhere; // <- here
}
