// An insertion sort of N pseudo-random numbers.
#include "driver.h"

static uint32_t values[N];

int main(void) {
  uint32_t state = 1;
  for (size_t i = 0; i < N; i++) values[i] = state = state * 1664525 + 1013904223;
  for (size_t i = 1; i < N; i++) {
    const uint32_t value = values[i];
    size_t place = i;
    for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
  for (size_t i = 1; i < N; i++) assert(values[i - 1] <= values[i]);
  return 0;
}
