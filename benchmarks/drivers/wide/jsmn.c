// Splits any text into JSON tokens.
#include "jsmn.h"
#include "driver.h"

int main(void) {
  char text[N];
  MAKE_SYMBOLIC(text);
  jsmn_parser parser;
  jsmntok_t tokens[8];
  jsmn_init(&parser);
  assert(jsmn_parse(&parser, text, N, tokens, 8) <= 8);
  return 0;
}
