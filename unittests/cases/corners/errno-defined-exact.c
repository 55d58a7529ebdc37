// Old code that defines errno means the libc's.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int errno;

int* __errno_location(void);

void function(void) { errno = 1; }

void summary(void) { *__errno_location() = 1; }
