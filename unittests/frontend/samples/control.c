// Control flow of every shape.
#include <stdlib.h>

int nested(const int* grid, int rows, int columns) {
  int total = 0;
  for (int row = 0; row < rows; row++) {
    int sum = 0;
    for (int column = 0; column < columns && grid[column] >= 0; column++) {
      int cell = grid[row * columns + column];
      if (cell == 7) continue;
      if (cell == 8) break;
      if (cell == 9) return -1;
      if (cell == 10) goto done;
      sum += cell;
    }
    total += sum;
  }
done:
  return total;
}

void duff(char* to, const char* from, int count) {
  int turns = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { *to++ = *from++;
    case 3: *to++ = *from++;
    case 2: *to++ = *from++;
    case 1: *to++ = *from++;
    } while (--turns > 0);
  }
}

int irreducible(int x, const volatile int* more) {
  if (x & 1) goto second;
first:
  x += 3;
  if (!*more) return x;
second:
  x ^= 5;
  if (*more) goto first;
  if (x > 9) goto second;
  return x;
}

int threaded(const unsigned char* code) {
  static const void* const labels[] = {&&increment, &&twice, &&stop};
  int value = 0;
  goto* labels[*code++];
increment:
  value++;
  goto* labels[*code++];
twice:
  value *= 2;
  goto* labels[*code++];
stop:
  return value;
}

const char* dayName(int day) {
  switch (day) {
  case 0: return "Monday";
  case 1: return "Tuesday";
  case 2: return "Wednesday";
  case 3: return "Thursday";
  case 4 ... 6: return "later";
  default: abort();
  }
}

unsigned fibonacci(unsigned n) {
  unsigned a = 0, b = 1;
  while (n--) {
    unsigned next = a + b;
    a = b;
    b = next;
  }
  return a;
}

void spin(int x) {
  if (x) __builtin_trap();
  for (;;) {
  }
}

int dispatch(int (*handler)(int), int x) { return __builtin_expect(handler != 0, 1) ? handler(x) : x ?: 3; }
