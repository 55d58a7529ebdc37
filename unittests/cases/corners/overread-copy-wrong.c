// Garbage must not be copied into the outcome.
// ARGS: -func {} --funcname function --summname summary --allow-overread
// EXPECT: Neither
#include <stdlib.h>
#include <string.h>

char* function(char* p) { return memcpy(calloc(8, 1), p, 5); }

char* summary(char* p) { return memcpy(calloc(8, 1), p, 8); }
