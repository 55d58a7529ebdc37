// Standard input, which the job supplies whole.
#pragma once

typedef struct {
  const char* start;
  const char* next;
  const char* end;
  /// A read has asked for more than there is.
  int hasMetEnd;
} Input;

extern struct _IO_FILE* stdin;

/// Any stream but `stdin` makes the verdict Unknown.
Input* __summbv_input_of(struct _IO_FILE* stream);
