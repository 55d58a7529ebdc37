// The reflection API for native runs, where every value is concrete, and the table that oracle.c works
// through. It shares no code with summbv.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef unsigned long cnstr_t;
typedef void* symbolic;

unsigned long oracleChoose(long condition, long ifTrue, long ifFalse);
unsigned long oracleFresh(int bits);
void oracleAssume(long condition);
void oracleAssert(long condition);
void oracleWrite(void* target, long value, long condition);
void* oracleAllocate(size_t size);

#define _EQ_(a, b) ((cnstr_t)((long)(a) == (long)(b)))
#define _NEQ_(a, b) ((cnstr_t)((long)(a) != (long)(b)))
#define _LT_(a, b) ((cnstr_t)((long)(a) < (long)(b)))
#define _LE_(a, b) ((cnstr_t)((long)(a) <= (long)(b)))
#define _GT_(a, b) _LT_(b, a)
#define _GE_(a, b) _LE_(b, a)
#define _ULT_(a, b) ((cnstr_t)((unsigned long)(a) < (unsigned long)(b)))
#define _ULE_(a, b) ((cnstr_t)((unsigned long)(a) <= (unsigned long)(b)))
#define _NOT_(c) _EQ_(c, 0)
#define _AND_(a, b) (_NEQ_(a, 0) & _NEQ_(b, 0))
#define _OR_(a, b) (_NEQ_(a, 0) | _NEQ_(b, 0))
#define _ITE_VAR_(c, a, b) oracleChoose((long)(c), (long)(a), (long)(b))

// Right for questions about the inputs alone, and for idioms that give the same behaviours for either answer.
#define is_symbolic(value) false
#define is_sat(c) _NEQ_(c, 0)
#define is_certain(c) _NEQ_(c, 0)
#define maximize(value) ((size_t)(value))
#define push_pc() ((void)0)
#define pop_pc() ((void)0)

#define sym_var(bits) ((symbolic)oracleFresh(bits))
#define assume(c) oracleAssume((long)(c))
#define _assert(c) oracleAssert((long)(c))
#define cond_write(target, value, c) oracleWrite(target, (long)(value), (long)(c))
#define mem_alloc(size) oracleAllocate(size)
#define malloc(size) oracleAllocate(size)

enum { MostArguments = 4, MostValues = 16 };

typedef struct {
  /// In bytes; 0 for a scalar.
  int size;
  int terminated;
  /// What the scalar, or each free byte of the buffer, can be.
  int valueCount;
  long values[MostValues];
} Domain;

typedef long (*Subject)(const long* arguments);

typedef struct {
  Subject function;
  Subject summary;
  int argumentCount;
  Domain domains[MostArguments];
} Pair;

extern const Pair pairs[];
extern const int pairCount;
