// The string functions of wchar.h.
#include "model.h"

#include <stdlib.h>
#include <wchar.h>

static wchar_t* nextToken(wchar_t* s, const wchar_t* delimiters, wchar_t** rest);

#define CHAR wchar_t
#define SOUGHT wchar_t
#define MEMORY wchar_t
#define STR(name) wcs##name
#define STP(name) wcp##name
#define MEM(name) wmem##name
#define TOKENISE nextToken
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#include "text_template.h"

wchar_t* wmemset(wchar_t* to, wchar_t c, size_t n) {
  for (size_t i = 0; i < n; i++) to[i] = c;
  return to;
}

/// Unlike `strtok_r`, it leaves a null pointer behind at the end of the string.
wchar_t* wcstok(wchar_t* s, const wchar_t* delimiters, wchar_t** rest) {
  if (!s && !*rest) {
    errno = EINVAL;
    return NULL;
  }
  wchar_t* token = nextToken(s, delimiters, rest);
  if (!token || token + wcslen(token) == *rest) *rest = NULL;
  return token;
}
