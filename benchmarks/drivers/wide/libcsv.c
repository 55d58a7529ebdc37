// Parses any bytes as CSV.
#include "csv.h"
#include "driver.h"

static void addField(void* field, size_t size, void* total) { *(size_t*)total += size; }

int main(void) {
  char text[N];
  MAKE_SYMBOLIC(text);
  struct csv_parser parser;
  size_t total = 0;
  csv_init(&parser, CSV_APPEND_NULL);
  csv_parse(&parser, text, N, addField, NULL, &total);
  csv_fini(&parser, addField, NULL, &total);
  csv_free(&parser);
  assert(total <= N);
  return 0;
}
