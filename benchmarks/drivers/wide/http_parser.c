// Splits any bytes into the fields of a URL, with a state machine.
#include "http_parser.h"
#include "driver.h"

int main(void) {
  char text[N];
  MAKE_SYMBOLIC(text);
  struct http_parser_url url;
  http_parser_url_init(&url);
  if (http_parser_parse_url(text, N, 0, &url) == 0)
    assert(url.field_data[UF_PATH].off + url.field_data[UF_PATH].len <= N);
  return 0;
}
