#include "harness.h"

#include <malloc.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

enum { PageSize = 4096, MostReports = 40, UnsetByte = 0xAA };

static void (*tests[64])(void);
static size_t testCount;
static unsigned long checks, failures;
static char description[1024];
static uint64_t randomState;

static char* slotEnds[Slots];
static char before[Slots][SlotSize], after[Slots][SlotSize];
static int expectedErrno;

volatile Ending ending;
int exitStatus;
int allocationFails;
static sigjmp_buf escape;
static int armed;

void addTest(void (*test)(void)) {
  if (testCount == COUNT(tests)) abort();
  tests[testCount++] = test;
}

uint64_t randomBits(void) {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 7;
  return randomState ^= randomState << 17;
}

size_t below(size_t bound) { return (randomBits() >> 16) % bound; }

void* place(int slot, const void* bytes, size_t size) { return memcpy(slotEnds[slot] - size, bytes, size); }

char* placeString(int slot, const char* text) { return place(slot, text, strlen(text) + 1); }

char* randomString(int slot, const char* alphabet, size_t most) {
  char text[SlotSize] = {0};
  for (size_t i = below(most + 1); i-- > 0;) text[i] = alphabet[below(strlen(alphabet))];
  return placeString(slot, text);
}

void describe(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(description, sizeof description, format, arguments);
  va_end(arguments);
}

void check(int holds, const char* what, const char* file, int line) {
  checks++;
  if (!holds && failures++ < MostReports)
    fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, what, description);
}

void beginReference(void) {
  for (int i = 0; i < Slots; i++) memcpy(before[i], slotEnds[i] - SlotSize, SlotSize);
  errno = 0;
}

void beginModel(void) {
  expectedErrno = errno;
  for (int i = 0; i < Slots; i++) {
    memcpy(after[i], slotEnds[i] - SlotSize, SlotSize);
    place(i, before[i], SlotSize);
  }
  errno = 0;
}

int hadSameEffects(void) {
  int same = errno == expectedErrno;
  for (int i = 0; i < Slots; i++) same &= memcmp(after[i], slotEnds[i] - SlotSize, SlotSize) == 0;
  return same;
}

sigjmp_buf* armEscape(void) {
  armed = 1;
  return &escape;
}

void disarmEscape(void) { armed = 0; }

static _Noreturn void leave(Ending how) {
  if (!armed) {
    fprintf(stderr, "a call did not return (ending %d): %s\n", how, description);
    _Exit(1);
  }
  ending = how;
  siglongjmp(escape, 1);
}

static void onFault(int signal) {
  (void)signal;
  leave(Faulted);
}

// What the engine gives the models.

int* model___errno_location(void) { return &errno; }
void model___summbv_release(void* block) { free(block); }
size_t model___summbv_block_size(void* block) { return malloc_usable_size(block); }
void* model___summbv_destructor(void) { return NULL; }

const char* model___summbv_input(size_t* size) {
  *size = 0;
  return "";
}

void model___summbv_abort(void) { leave(Aborted); }

void* model___summbv_allocate(size_t size, size_t alignment, int zeroed) {
  return allocationFails ? NULL : memset(memalign(alignment, size), zeroed ? 0 : UnsetByte, size);
}

void model___summbv_exit(int status) {
  exitStatus = status;
  leave(Exited);
}

void model___summbv_assertion_failed(const char* text) {
  CHECK(*text);
  leave(FailedAssertion);
}

void model___summbv_overflow_if(int condition) { (void)condition; }

void model___summbv_unsupported(const char* what) {
  CHECK(*what);
  leave(Unsupported);
}

int main(void) {
  for (int i = 0; i < Slots; i++) {
    char* pages = mmap(NULL, 2 * PageSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages, PageSize, PROT_READ | PROT_WRITE) != 0) return 1;
    slotEnds[i] = pages + PageSize;
  }
  signal(SIGSEGV, onFault);
  for (size_t i = 0; i < testCount; i++) {
    randomState = 0x9E3779B97F4A7C15;
    description[0] = 0;
    tests[i]();
  }
  printf("%lu checks in %zu tests, %lu failed\n", checks, testCount, failures);
  return failures != 0 || checks == 0;
}
