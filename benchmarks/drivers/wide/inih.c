// Parses any string as an INI file.
#include "driver.h"
#include "ini.h"

static int countEntry(void* entries, const char* section, const char* name, const char* value) {
  ++*(int*)entries;
  return 1;
}

int main(void) {
  char text[N];
  MAKE_STRING(text);
  int entries = 0;
  assert(ini_parse_string(text, countEntry, &entries) < N);
  assert(entries < N);
  return 0;
}
