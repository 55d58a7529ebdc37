#pragma once

/// The number of runs of characters other than SEPARATOR, which the build defines.
unsigned countWords(const char* text);
