#include "settings.h"

/// Copies up to a delimiter. Returns the rest of the text, or NULL if the word does not fit.
static const char* readWord(const char* text, char* word) {
  size_t length = 0;
  for (; *text && *text != '=' && *text != ';'; text++) {
    if (length == LongestText) return NULL;
    word[length++] = *text;
  }
  word[length] = 0;
  return text;
}

/// Starts after the opening quote. A backslash takes the next character as it is.
static const char* readQuoted(const char* text, char* word) {
  size_t length = 0;
  for (; *text != '"'; text++) {
    if (!*text || length == LongestText) return NULL;
    if (*text == '\\') text++;
    word[length++] = *text;
  }
  word[length] = 0;
  return text + 1;
}

int parseSettings(const char* text, struct Setting settings[MostSettings]) {
  int count = 0;
  while (*text) {
    if (count == MostSettings) return -1;
    struct Setting* setting = &settings[count++];
    text = readWord(text, setting->key);
    if (!text || *text++ != '=') return -1;
    text = *text == '"' ? readQuoted(text + 1, setting->value) : readWord(text, setting->value);
    if (!text || (*text && *text++ != ';')) return -1;
  }
  return count;
}
