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
static void runHandlers(Handlers* handlers) {
  while (handlers->count != 0) handlers->functions[--handlers->count]();
}

int atexit(void (*function)(void)) { return addHandler(&exitHandlers, function); }
int at_quick_exit(void (*function)(void)) { return addHandler(&quickExitHandlers, function); }

void exit(int status) {
  runHandlers(&exitHandlers);
  for (unsigned index = 0; __summbv_destructor(index); index++) __summbv_destructor(index)();
  __summbv_exit(status);
}

void quick_exit(int status) {
  runHandlers(&quickExitHandlers);
  __summbv_exit(status);
}

/// Runs a whole program. `initialise` is libFuzzer's, and may be null.
void __summbv_start(void (*initialise)(int*, char***), void (*entry)(void*, void*, void*), void* first,
                    void* second, void* third) {
  static char name[] = "fuzzer", *names[] = {name, NULL}, **argv = names;
  static int argc = 1;
  if (initialise) initialise(&argc, &argv);
  entry(first, second, third);
  exit(0);
}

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
