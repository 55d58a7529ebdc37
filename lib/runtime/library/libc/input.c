// Reading standard input. The descriptor and the stream share one position, as if there were no buffer.
#include "input.h"
#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Input standardInput;

static Input* inputAt(int descriptor) {
  if (descriptor != STDIN_FILENO) __summbv_unsupported("input from anything but stdin");
  if (!standardInput.start) {
    size_t size;
    standardInput.next = standardInput.start = __summbv_input(&size);
    standardInput.end = standardInput.start + size;
  }
  return &standardInput;
}

Input* __summbv_input_of(FILE* stream) { return inputAt(stream->_fileno); }

ssize_t read(int descriptor, void* bytes, size_t size) {
  Input* input = inputAt(descriptor);
  const size_t left = input->end - input->next;
  if (size > left) size = left;
  __builtin_memcpy(bytes, input->next, size);
  input->next += size;
  return size;
}

size_t fread(void* items, size_t size, size_t count, FILE* stream) {
  if (size * count == 0) return 0;
  const size_t done = read(stream->_fileno, items, size * count);
  standardInput.hasMetEnd |= done < size * count;
  return done / size;
}

int fgetc(FILE* stream) {
  Input* input = __summbv_input_of(stream);
  if (input->next != input->end) return (unsigned char)*input->next++;
  input->hasMetEnd = 1;
  return EOF;
}

int ungetc(int c, FILE* stream) {
  Input* input = __summbv_input_of(stream);
  if (c == EOF) return EOF;
  if (input->next == input->start) __summbv_unsupported("ungetc at the start of the input");
  *(char*)--input->next = (char)c;
  input->hasMetEnd = 0;
  return (unsigned char)c;
}

char* fgets(char* line, int size, FILE* stream) {
  if (size <= 0) return NULL;
  int length = 0;
  for (int c = 0; c != '\n' && length + 1 < size && (c = fgetc(stream)) != EOF;) line[length++] = (char)c;
  if (length == 0 && size > 1) return NULL;
  line[length] = 0;
  return line;
}

/// The buffer grows to just what the line needs, so that a use of more is found.
ssize_t getdelim(char** line, size_t* capacity, int delimiter, FILE* stream) {
  Input* input = __summbv_input_of(stream);
  const char* found = memchr(input->next, delimiter, input->end - input->next);
  const size_t length = (found ? found + 1 : input->end) - input->next;
  if (!*line || *capacity <= length) {
    char* larger = realloc(*line, length + 1);
    if (!larger) return -1;
    *line = larger;
    *capacity = length + 1;
  }
  input->hasMetEnd |= !found;
  if (length == 0) return -1;
  (*line)[read(stream->_fileno, *line, length)] = 0;
  return length;
}

int feof(FILE* stream) { return (stream->_fileno == STDIN_FILENO) & standardInput.hasMetEnd; }

void clearerr(FILE* stream) {
  if (stream->_fileno == STDIN_FILENO) standardInput.hasMetEnd = 0;
}

ssize_t getline(char** line, size_t* capacity, FILE* stream) {
  return getdelim(line, capacity, '\n', stream);
}
int getc(FILE* stream) { return fgetc(stream); }
int getchar(void) { return fgetc(stdin); }
int _IO_getc(FILE* stream) { return fgetc(stream); }
int __uflow(FILE* stream) { return fgetc(stream); }
int getc_unlocked(FILE* stream) { return fgetc(stream); }
int getchar_unlocked(void) { return fgetc(stdin); }
