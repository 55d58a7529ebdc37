// Built-in functions, and loops that the optimiser turns into vectors and intrinsics.
#include <emmintrin.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(8)));

int bits(uint64_t x, uint32_t y) {
  return __builtin_popcountll(x) + __builtin_clz(y) + __builtin_ctzll(x) + __builtin_ffs(y) +
         __builtin_parity(y) + __builtin_bswap32(y) + __builtin_bitreverse16(y) +
         __builtin_rotateleft32(y, x) + __builtin_abs(y) + __builtin_constant_p(y) +
         __builtin_object_size((char*)(uintptr_t)y, 0);
}

int overflows(long long a, unsigned b, int* out) {
  return __builtin_add_overflow(a, b, out) + __builtin_mul_overflow(*out, *out, out) +
         __builtin_sub_overflow(b, b, &b);
}

double floats(double x, float y, long double z) {
  return __builtin_fabs(x) + __builtin_copysignf(y, x) + __builtin_floorl(z) + __builtin_ceil(x) +
         __builtin_round(x) + __builtin_fmin(x, y) + __builtin_fma(x, x, y) + sqrt(x) + lrint(x) + sin(x) +
         powf(y, y) + fmod(x, y) + isnan(z) + isinf(x) + isnormal(y) + signbit(z) + fpclassify(x) + -x * y +
         (unsigned long long)z;
}

int split(double x) {
  int exponent;
  return __builtin_frexp(x, &exponent) + exponent;
}

Ints vectors(Ints a, Ints b, Bytes c, int i) {
  Ints mixed = __builtin_shufflevector(a, b, 0, 5, -1, 7) + (a < b) + (a >> 3) / b;
  mixed[i] = c[i] + __builtin_reduce_max(a) + (int)(uint64_t)c;
  return mixed;
}

int zeroBytes(const char* text) {
  return _mm_cvtsi128_si32(_mm_cmpeq_epi8(_mm_loadu_si128((const void*)text), _mm_setzero_si128()));
}

int dot(const int* a, const short* b, size_t n) {
  int total = 0;
  for (size_t i = 0; i < n; i++) total += a[i] * b[i];
  return total;
}

void saturate(uint8_t* restrict out, const uint8_t* restrict in, size_t n) {
  for (size_t i = 0; i < n; i++) out[i] = out[i] + in[i] > 255 ? 255 : out[i] + in[i];
}

void copyPositive(int* restrict out, const int* restrict in, const int* restrict order, int n) {
  for (int i = 0; i < n; i++)
    if (order[i] > 0) out[i] = in[i] + in[order[i]];
}

int anyEqual(const int* values, int wanted) {
  int found = 0;
  for (int i = 0; i < 16; i++) found |= values[i] == wanted;
  return found;
}

int compare(unsigned a, unsigned b) { return (a > b) - (a < b); }
