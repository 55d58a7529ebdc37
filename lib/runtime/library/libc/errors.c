// The names and texts of errors and signals.
#include "model.h"

#include <stdio.h>
#include <string.h>

#include "messages.inc"

#define LOOK_UP(table, number) ((size_t)(number) < sizeof table / sizeof *table ? table[number] : NULL)

enum { FirstRealTimeSignal = 34, LastRealTimeSignal = 64 };

const char* strerrorname_np(int error) { return LOOK_UP(errorNames, error); }
const char* strerrordesc_np(int error) { return LOOK_UP(errorTexts, error); }
const char* sigabbrev_np(int signal) { return LOOK_UP(signalNames, signal); }
const char* sigdescr_np(int signal) { return LOOK_UP(signalTexts, signal); }

char* strerror_r(int error, char* buffer, size_t size) {
  const char* text = strerrordesc_np(error);
  if (text) return (char*)text;
  snprintf(buffer, size, "Unknown error %d", error);
  return buffer;
}

/// POSIX's `strerror_r`, which string.h selects without _GNU_SOURCE.
int __xpg_strerror_r(int error, char* buffer, size_t size) {
  const char* text = strerror_r(error, buffer, size);
  if (text == buffer) return EINVAL;
  return (size_t)snprintf(buffer, size, "%s", text) < size ? 0 : ERANGE;
}

char* strerror(int error) {
  static char unknown[sizeof "Unknown error -2147483648"];
  return strerror_r(error, unknown, sizeof unknown);
}

char* strsignal(int signal) {
  static char other[sizeof "Unknown signal -2147483648"];
  const char* text = sigdescr_np(signal);
  if (text) return (char*)text;
  if (WITHIN(signal, FirstRealTimeSignal, LastRealTimeSignal))
    snprintf(other, sizeof other, "Real-time signal %d", signal - FirstRealTimeSignal);
  else
    snprintf(other, sizeof other, "Unknown signal %d", signal);
  return other;
}
