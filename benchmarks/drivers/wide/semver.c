// Parses any string as a semantic version.
#include "semver.h"
#include "driver.h"

int main(void) {
  char text[N];
  MAKE_STRING(text);
  semver_t version = {0};
  const int status = semver_parse(text, &version);
  semver_free(&version);
  assert(status <= 0);
  return 0;
}
