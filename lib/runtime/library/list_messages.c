// Runs at build time: writes the names and texts that glibc has for errors and signals as C tables.
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static void list(const char* table, const char* (*text)(int), int last) {
  printf("static const char* const %s[] = {\n", table);
  for (int number = 0; number <= last; number++)
    if (text(number)) printf("  [%d] = \"%s\",\n", number, text(number));
  puts("};");
}

int main(void) {
  list("errorNames", strerrorname_np, EHWPOISON);
  list("errorTexts", strerrordesc_np, EHWPOISON);
  list("signalNames", sigabbrev_np, SIGSYS);
  list("signalTexts", sigdescr_np, SIGSYS);
  return 0;
}
