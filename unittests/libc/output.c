#include "harness.h"

#include <stdio.h>
#include <unistd.h>

extern FILE *model_stdin, *model_stdout, *model_stderr;

TEST(outputReturnsWhatGlibcDoes) {
  char written[256];
  FILE* stream = fmemopen(written, sizeof written, "w");
  CHECK(MODEL(fputs)("abc", model_stdout) == fputs("abc", stream));
  CHECK(MODEL(fputs)("", model_stdout) == fputs("", stream));
  CHECK(MODEL(fputc)(-1, model_stderr) == fputc(-1, stream));
  CHECK(MODEL(putchar)(300) == fputc(300, stream));
  CHECK(MODEL(fwrite)("abcdef", 2, 3, model_stdout) == fwrite("abcdef", 2, 3, stream));
  CHECK(MODEL(fwrite)("abcdef", 0, 3, model_stdout) == fwrite("abcdef", 0, 3, stream));
  CHECK(MODEL(printf)("%5d %s %g", -12, "ab", 0.25) == fprintf(stream, "%5d %s %g", -12, "ab", 0.25));
  CHECK(MODEL(fprintf)(model_stderr, "%#x", 255) == fprintf(stream, "%#x", 255));
  CHECK(MODEL(fflush)(model_stdout) == fflush(stream));
  CHECK(MODEL(ferror)(model_stdout) == ferror(stream));
  fclose(stream);
  CHECK(MODEL(puts)("abc") == 4);
  CHECK(MODEL(write)(2, "abc", 3) == 3);
  CHECK(MODEL(fileno)(model_stdin) == 0);
  // The inline putc_unlocked of stdio.h calls __overflow when this holds.
  CHECK(model_stdout->_IO_write_ptr >= model_stdout->_IO_write_end &&
        MODEL(__overflow)(model_stdout, 'a') == 'a');
}

TEST(outputReadsItsArguments) {
  const char* unterminated = place(0, "abc", 3);
  CHECK(ENDING(MODEL(puts)(unterminated)) == Faulted);
  CHECK(ENDING(MODEL(fputs)(unterminated, model_stdout)) == Faulted);
  CHECK(ENDING(MODEL(perror)(unterminated)) == Faulted);
  CHECK(ENDING(MODEL(printf)("%s", unterminated)) == Faulted);
  CHECK(ENDING(MODEL(fwrite)(unterminated, 2, 2, model_stdout)) == Faulted);
  CHECK(ENDING(MODEL(write)(1, unterminated, 4)) == Faulted);
  CHECK(ENDING(MODEL(fputc)('a', NULL)) == Faulted);
}

TEST(otherFilesAreRefused) {
  CHECK(ENDING(MODEL(write)(3, "a", 1)) == Unsupported);
  CHECK(ENDING(MODEL(fputs)("a", model_stdin)) == Unsupported);
}
