// Absolute values, quotients and byte order.
#include "model.h"

#include <inttypes.h>
#include <stdlib.h>

#define DEFINE_ABS_AND_DIV(prefix, Integer)                                                                  \
  Integer prefix##abs(Integer value) {                                                                       \
    Integer sign = -(Integer)(value < 0);                                                                    \
    Integer magnitude = (value ^ sign) - sign;                                                               \
    __summbv_overflow_if(magnitude < 0);                                                                     \
    return magnitude;                                                                                        \
  }                                                                                                          \
  prefix##div_t prefix##div(Integer a, Integer b) { return (prefix##div_t){.quot = a / b, .rem = a % b}; }

DEFINE_ABS_AND_DIV(, int)
DEFINE_ABS_AND_DIV(l, long)
DEFINE_ABS_AND_DIV(ll, long long)
DEFINE_ABS_AND_DIV(imax, intmax_t)

uint32_t htonl(uint32_t value) { return __builtin_bswap32(value); }
uint32_t ntohl(uint32_t value) { return __builtin_bswap32(value); }
uint16_t htons(uint16_t value) { return __builtin_bswap16(value); }
uint16_t ntohs(uint16_t value) { return __builtin_bswap16(value); }
