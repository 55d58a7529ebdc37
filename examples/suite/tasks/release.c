#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

static int load(char* buffer) {
  if (__VERIFIER_nondet_int() < 0) {
    free(buffer);
    return -1;
  }
  buffer[0] = 'x';
  return 0;
}

int main(void) {
  char* buffer = malloc(8);
  int status = load(buffer);
  free(buffer);
  return status;
}
