// What generated programs are made of. Nothing here is undefined, whatever its operands are.
#pragma once

#include <stdarg.h>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
#ifdef __SIZEOF_INT128__
typedef __int128 iwide;
typedef unsigned __int128 uwide;
#else
typedef long iwide;
typedef unsigned long uwide;
#endif

/// `value` in an unsigned type that holds a T and is not promoted to int.
#define WRAPPING(T, value)                                                                                   \
  ((__typeof__(__builtin_choose_expr(sizeof(T) <= 4, 0U,                                                     \
                                     __builtin_choose_expr(sizeof(T) == 8, 0ULL, (uwide)0))))(value))
#define COUNT(T, value) ((u32)(value) % (8 * sizeof(T)))

#define WRAP(T, a, op, b) ((T)(WRAPPING(T, a) op WRAPPING(T, b)))
#define COMPARE(T, a, op, b) ((T)(a)op(T)(b))
/// The divisor is neither 0 nor -1.
#define DIVIDE(T, a, op, b) ((T)((T)(a)op(T)(((T)(b) | 2) & ~1)))
#define SHIFT_LEFT(T, a, b) ((T)(WRAPPING(T, a) << COUNT(T, b)))
#define SHIFT_RIGHT(T, a, b) ((T)((T)(a) >> COUNT(T, b)))
#define EXTREME(T, a, op, b)                                                                                 \
  ({                                                                                                         \
    T left = (T)(a), right = (T)(b);                                                                         \
    left op right ? left : right;                                                                            \
  })
#define OVERFLOWING(T, builtin, a, b)                                                                        \
  ({                                                                                                         \
    T wrapped;                                                                                               \
    int overflowed = builtin((T)(a), (T)(b), &wrapped);                                                      \
    (u64) wrapped + overflowed;                                                                              \
  })

/// Small enough that a sum, product or quotient of two fits a long long, and never 0.
#define REAL(T, value) ((T)(i16)(value) / 8 + (T)0.3)
#define REAL_OP(T, a, op, b) ((i64)((REAL(T, a) op REAL(T, b)) * 1000))

struct Fields {
  u32 low : 3;
  i32 middle : 11;
  u64 high : 40;
  _Bool flag : 1;
};

union Overlay {
  u64 whole;
  u32 words[2];
  i16 halves[4];
  u8 bytes[8];
};

// One for each way of passing a structure: in a register, in two of different kinds, and in memory.
struct Small {
  i8 first;
  u16 second;
};

struct Mixed {
  float scale;
  i32 offset;
  double weight;
};

struct Large {
  u64 values[3];
  struct Small inner;
};

static struct Small swapSmall(struct Small small) {
  return (struct Small){(i8)small.second, (u16)small.first};
}

static struct Mixed stepMixed(struct Mixed mixed, u8 step) {
  mixed.offset += step;
  mixed.weight += mixed.scale * step;
  return mixed;
}

static struct Large turnLarge(struct Large large, u32 index) {
  large.values[index % 3] += large.values[(index + 1) % 3] ^ large.inner.second;
  large.inner = swapSmall(large.inner);
  return large;
}

/// Takes an argument for each letter of `kinds`.
static u64 gather(const char* kinds, ...) {
  va_list arguments;
  va_start(arguments, kinds);
  u64 sum = 0;
  for (; *kinds; kinds++) {
    sum *= 3;
    switch (*kinds) {
    case 'i': sum += va_arg(arguments, i32); break;
    case 'l': sum += va_arg(arguments, u64); break;
    case 'd': sum += (i64)va_arg(arguments, double); break;
    case 'D': sum += (i64)va_arg(arguments, long double); break;
    case 'p': sum += *va_arg(arguments, u32*); break;
    case 's': sum += va_arg(arguments, struct Small).second; break;
    case 'L': sum += va_arg(arguments, struct Large).values[2]; break;
    }
  }
  va_end(arguments);
  return sum;
}

static u32 descend(u32 depth, u32 value) {
  return depth == 0 ? value : descend(depth - 1, value * 5 + 1) ^ (descend(depth / 2, value) >> 3);
}

static u32 rotate(u32 a, u32 b) { return a << (b & 31) | a >> (-b & 31); }
static u32 saturatingSum(u32 a, u32 b) { return a + b < a ? ~0U : a + b; }
static u32 distance(u32 a, u32 b) { return a > b ? a - b : b - a; }
static u32 (*const operations[])(u32, u32) = {rotate, saturatingSum, distance};

static const i16 table[8] = {3, -1, 400, 1, -5000, 9, 26, -32768};
static u32 counter;

static void accumulate(u32* target, u32 value) {
  *target += value;
  counter++;
}

static u64 digest(u64 hash, const void* bytes, u32 size) {
  for (u32 i = 0; i < size; i++) hash = (hash << 5 | hash >> 59) + ((const u8*)bytes)[i];
  return hash;
}

/// The variables of a program, from its arguments `a` and `b`.
#define BEGIN                                                                                                \
  i8 c = b;                                                                                                  \
  u16 h = a * 257;                                                                                           \
  i32 n = b * 70001, i = 1;                                                                                  \
  u32 u = a * 0x01020305U + b;                                                                               \
  i64 l = b * 0x123456789ABLL;                                                                               \
  uwide w = (uwide)l * u;                                                                                    \
  u32 words[32], *p = words;                                                                                 \
  u8 bytes[32];                                                                                              \
  for (u32 k = 0; k < 32; k++) words[k] = u + k * n, bytes[k] = a ^ k * 9;                                   \
  struct Fields fields = {a, b, u, a & 1};                                                                   \
  union Overlay overlay = {l};                                                                               \
  struct Mixed mixed = {0.5f, b, 1.25};                                                                      \
  struct Large large = {{a, u, l}, {b, h}};                                                                  \
  counter = 0

/// A hash of all of them.
#define END                                                                                                  \
  const u64 all[] = {c,                                                                                      \
                     h,                                                                                      \
                     n,                                                                                      \
                     u,                                                                                      \
                     l,                                                                                      \
                     w,                                                                                      \
                     w >> 4 * sizeof w,                                                                      \
                     p - words,                                                                              \
                     fields.low,                                                                             \
                     fields.middle,                                                                          \
                     fields.high,                                                                            \
                     fields.flag,                                                                            \
                     overlay.whole,                                                                          \
                     mixed.offset,                                                                           \
                     (i64)mixed.weight,                                                                      \
                     large.inner.first,                                                                      \
                     large.inner.second,                                                                     \
                     counter};                                                                               \
  return digest(digest(digest(digest(0, all, sizeof all), words, sizeof words), bytes, sizeof bytes),        \
                large.values, sizeof large.values)
