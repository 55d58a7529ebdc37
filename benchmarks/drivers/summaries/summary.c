// SUMMARY_FILE as ordinary C, for a tool without the reflection API. Each call has its meaning in the
// concrete context, and the tool forks where the summary asks a question.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uintptr_t cnstr_t;

static inline uintptr_t choose(cnstr_t condition, uintptr_t a, uintptr_t b) { return condition ? a : b; }

static inline void cond_write(void* address, char value, cnstr_t condition) {
  if (condition) *(char*)address = value;
}

#define _EQ_(a, b) ((intptr_t)(a) == (intptr_t)(b))
#define _NEQ_(a, b) ((intptr_t)(a) != (intptr_t)(b))
#define _LT_(a, b) ((intptr_t)(a) < (intptr_t)(b))
#define _LE_(a, b) ((intptr_t)(a) <= (intptr_t)(b))
#define _GE_(a, b) ((intptr_t)(a) >= (intptr_t)(b))
#define _ULT_(a, b) ((uintptr_t)(a) < (uintptr_t)(b))
#define _NOT_(c) (!(c))
#define _AND_(c, d) (!!(c) & !!(d))
#define _OR_(c, d) (!!(c) | !!(d))
#define _ITE_VAR_(c, a, b) choose(c, (uintptr_t)(a), (uintptr_t)(b))
#define is_sat(c) (c)
#define mem_alloc(size) __builtin_calloc(1, size)
// The exact summaries assume only what is_sat has just answered, which the path then holds already.
#define assume(c) ((void)0)
#define push_pc() ((void)0)
#define pop_pc() ((void)0)

#define RENAMED summary
#include SUMMARY_FILE
