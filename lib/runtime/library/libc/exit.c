// The ways in which a program ends.
#include "model.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

enum { MostHandlers = 64 };

typedef struct {
  void (*functions[MostHandlers])(void);
  size_t count;
} Handlers;

static Handlers exitHandlers, quickExitHandlers;

static int addHandler(Handlers* handlers, void (*function)(void)) {
  if (handlers->count == MostHandlers) __summbv_unsupported("more than 64 exit handlers");
  handlers->functions[handlers->count++] = function;
  return 0;
}

/// A handler may add another, which runs next.
static _Noreturn void exitAfter(Handlers* handlers, int status) {
  while (handlers->count != 0) handlers->functions[--handlers->count]();
  __summbv_exit(status);
}

int atexit(void (*function)(void)) { return addHandler(&exitHandlers, function); }
int at_quick_exit(void (*function)(void)) { return addHandler(&quickExitHandlers, function); }

void exit(int status) { exitAfter(&exitHandlers, status); }
void quick_exit(int status) { exitAfter(&quickExitHandlers, status); }
void _Exit(int status) { __summbv_exit(status); }
void _exit(int status) { __summbv_exit(status); }
void abort(void) { __summbv_abort(); }

void __assert_fail(const char* text, const char* file, unsigned line, const char* function) {
  (void)file, (void)line, (void)function;
  __summbv_assertion_failed(text);
}

void __assert_perror_fail(int error, const char* file, unsigned line, const char* function) {
  (void)error;
  __assert_fail("assert_perror", file, line, function);
}
