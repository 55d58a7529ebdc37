// Reads settings such as `name="a \"b\"";size=12`.
#pragma once

#include <stddef.h>

enum { MostSettings = 4, LongestText = 7 };

struct Setting {
  char key[LongestText + 1];
  char value[LongestText + 1];
};

/// Returns how many settings the text has, or -1 if it is malformed or too long.
int parseSettings(const char* text, struct Setting settings[MostSettings]);
