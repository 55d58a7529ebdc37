// Output goes nowhere. Each function reads what glibc's would, and returns what it does on success.
#include "format.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Their buffers are always full, so the inline functions of stdio.h call `__overflow`.
static FILE standardInput = {._fileno = STDIN_FILENO};
static FILE standardOutput = {._fileno = STDOUT_FILENO};
static FILE standardError = {._fileno = STDERR_FILENO};

FILE* stdin = &standardInput;
FILE* stdout = &standardOutput;
FILE* stderr = &standardError;

static void requireOutput(int descriptor) {
  if ((descriptor != STDOUT_FILENO) & (descriptor != STDERR_FILENO))
    __summbv_unsupported("output to anything but stdout and stderr");
}

int fileno(FILE* stream) { return stream->_fileno; }

ssize_t write(int descriptor, const void* bytes, size_t size) {
  requireOutput(descriptor);
  touch(bytes, size);
  return size;
}

size_t fwrite(const void* items, size_t size, size_t count, FILE* stream) {
  return WHEN(write(stream->_fileno, items, size * count) != 0, count);
}

int fputc(int c, FILE* stream) {
  requireOutput(stream->_fileno);
  return (unsigned char)c;
}

int fputs(const char* text, FILE* stream) {
  requireOutput(stream->_fileno);
  while (*text) text++;
  return 1;
}

int puts(const char* text) { return (int)strlen(text) + 1; }

void perror(const char* text) {
  if (text) fputs(text, stderr);
}

int fflush(FILE* stream) {
  if (stream) touch(stream, sizeof *stream);
  return 0;
}

int setvbuf(FILE* stream, char* buffer, int mode, size_t size) {
  (void)buffer, (void)size;
  fflush(stream);
  return ((mode == _IOFBF) | (mode == _IOLBF) | (mode == _IONBF)) ? 0 : EOF;
}

void setbuf(FILE* stream, char* buffer) { setvbuf(stream, buffer, _IOFBF, BUFSIZ); }
void setlinebuf(FILE* stream) { setvbuf(stream, NULL, _IOLBF, 0); }
int ferror(FILE* stream) { return (stream->_flags & _IO_ERR_SEEN) != 0; }

int putc(int c, FILE* stream) { return fputc(c, stream); }
int putchar(int c) { return fputc(c, stdout); }
int _IO_putc(int c, FILE* stream) { return fputc(c, stream); }
int __overflow(FILE* stream, int c) { return fputc(c, stream); }

int fputc_unlocked(int c, FILE* stream) { return fputc(c, stream); }
int putc_unlocked(int c, FILE* stream) { return fputc(c, stream); }
int putchar_unlocked(int c) { return putchar(c); }
int fputs_unlocked(const char* text, FILE* stream) { return fputs(text, stream); }
int fflush_unlocked(FILE* stream) { return fflush(stream); }

size_t fwrite_unlocked(const void* items, size_t size, size_t count, FILE* stream) {
  return fwrite(items, size, count, stream);
}

int vdprintf(int descriptor, const char* format, va_list arguments) {
  requireOutput(descriptor);
  return vsnprintf(NULL, 0, format, arguments);
}

int vfprintf(FILE* stream, const char* format, va_list arguments) {
  return vdprintf(stream->_fileno, format, arguments);
}

int vprintf(const char* format, va_list arguments) { return vfprintf(stdout, format, arguments); }

int dprintf(int descriptor, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vdprintf(descriptor, format, arguments));
}

int fprintf(FILE* stream, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vfprintf(stream, format, arguments));
}

int printf(const char* format, ...) { RETURN_WITH_ARGUMENTS(vfprintf(stdout, format, arguments)); }
