// Aggregates, variable arguments, atomics and objects of every storage.
#include <alloca.h>
#include <complex.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

struct point {
  float x, y, z;
};
struct flags {
  unsigned low : 3, : 4, high : 17;
  long long wide : 40;
};
struct large {
  long words[9];
};
union pun {
  double real;
  uint64_t bits;
};

_Thread_local int counter = 3;
static int table[4] = {1, 2, 3, 4};
int* cursor = &table[2];
extern int missing __attribute__((weak));

struct point scale(struct point p, float by) { return (struct point){p.x * by, p.y * by, p.z * by}; }
struct large reverse(struct large in) {
  struct large out;
  for (int i = 0; i < 9; i++) out.words[i] = in.words[8 - i];
  return out;
}
long long fields(struct flags f) { return f.high += f.low, f.wide-- + f.high; }
uint64_t bitsOf(double x) { return (union pun){x}.bits; }
double complex product(double complex a, float complex b) { return a * b; }
int globals(int i) {
  return counter++ + table[i] + *cursor + (&missing ? missing : 0) + ((uintptr_t)table & 3);
}
uintptr_t distance(void) { return (uintptr_t)&cursor - (uintptr_t)table; }

long double sum(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  long double total = va_arg(copy, int) + va_arg(copy, double) + va_arg(copy, long double);
  total += va_arg(copy, struct point).y + va_arg(copy, struct large).words[count];
  va_end(copy);
  va_end(list);
  return total;
}
long double callSum(struct point p, struct large l) { return sum(1, 2, 3.0, 4.0L, p, l); }

int variableLength(int n, int m) {
  int total = 0;
  for (int i = 1; i < n; i++) {
    int matrix[i][m];
    memset(matrix, i, sizeof matrix);
    total += matrix[i - 1][m - 1];
  }
  char* bytes = alloca(n);
  __builtin_memset(bytes, 1, n);
  return total + bytes[m];
}

int atomics(atomic_int* shared, int* plain) {
  int expected = atomic_fetch_add(shared, 2);
  atomic_thread_fence(memory_order_seq_cst);
  return atomic_compare_exchange_strong(shared, &expected, 5) + __sync_fetch_and_nand(plain, 3) +
         __atomic_fetch_max(plain, 9, __ATOMIC_RELAXED) + atomic_exchange(shared, 1);
}

int barrier(int x) {
  __asm__ volatile("" : "+r"(x) : : "memory");
  __asm__ volatile("nop");
  return x;
}

static int original(int x) { return x + 1; }
int aliased(int) __attribute__((alias("original")));
int callAlias(int x) { return aliased(x); }
