// Runs each pair on every input of its domain, and its summary on every value of its fresh variables.
// Prints a line for each: whether some input is defined, missing, extra, faulting and diverging.
#include "oracle.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
  PageSize = 4096,
  Window = 16,
  Heap = MostArguments,
  MostSteps = 5000,
  MostChoices = 64,
  Filler = 0x55
};

typedef enum { Returned, Dropped, Faulted, Diverged } Ending;

typedef struct {
  long result;
  int returnsBlock;
  size_t blockSize;
  /// The last bytes before each slot's end.
  char memory[MostArguments + 1][Window];
} Outcome;

typedef struct {
  int defined, missing, extra, faults, diverges;
} Relation;

// Each buffer ends where a slot does, and the page after it cannot be touched.
static char* slotEnds[MostArguments + 1];
static size_t blockSize;
static sigjmp_buf escape;
static int steps;

// The values of the fresh variables, in the order that a run makes them.
static struct {
  unsigned long value, last;
} choices[MostChoices];
static int choiceCount, nextChoice;

static _Noreturn void leave(Ending ending) { siglongjmp(escape, ending); }

static void onFault(int signal) {
  (void)signal;
  leave(Faulted);
}

/// The compiler calls this in every block of the pairs.
void __sanitizer_cov_trace_pc(void) {
  if (++steps > MostSteps) leave(Diverged);
}

unsigned long oracleChoose(long condition, long ifTrue, long ifFalse) { return condition ? ifTrue : ifFalse; }

unsigned long oracleFresh(int bits) {
  if (nextChoice == choiceCount) {
    if (choiceCount == MostChoices) abort();
    choices[choiceCount].value = 0;
    choices[choiceCount++].last = (1UL << bits) - 1;
  }
  return choices[nextChoice++].value;
}

static int advanceChoices(void) {
  while (choiceCount > 0 && choices[choiceCount - 1].value == choices[choiceCount - 1].last) choiceCount--;
  if (choiceCount > 0) choices[choiceCount - 1].value++;
  return choiceCount > 0;
}

void oracleAssume(long condition) {
  if (!condition) leave(Dropped);
}

void oracleAssert(long condition) {
  if (!condition) leave(Faulted);
}

void oracleWrite(void* target, long value, long condition) {
  if (condition) *(char*)target = (char)value;
}

/// A run has one block.
void* oracleAllocate(size_t size) {
  if (size > Window || blockSize != 0) leave(Diverged);
  blockSize = size;
  return memset(slotEnds[Heap] - size, 0, size);
}

static long inputCount(const Pair* pair) {
  long count = 1;
  for (const Domain* domain = pair->domains; domain != pair->domains + pair->argumentCount; domain++)
    for (int i = domain->size ? domain->size - domain->terminated : 1; i > 0; i--)
      count *= domain->valueCount;
  return count;
}

/// The digits of `input` choose the values.
static void layOut(const Pair* pair, long input, long* arguments) {
  for (int slot = 0; slot <= Heap; slot++) memset(slotEnds[slot] - Window, Filler, Window);
  for (int i = 0; i < pair->argumentCount; i++) {
    const Domain* domain = &pair->domains[i];
    if (domain->size == 0) {
      arguments[i] = domain->values[input % domain->valueCount];
      input /= domain->valueCount;
      continue;
    }
    char* buffer = memset(slotEnds[i] - domain->size, 0, domain->size);
    for (int k = 0; k < domain->size - domain->terminated; k++, input /= domain->valueCount)
      buffer[k] = (char)domain->values[input % domain->valueCount];
    arguments[i] = (long)buffer;
  }
}

static Ending run(const Pair* pair, Subject subject, long input, Outcome* outcome) {
  long arguments[MostArguments];
  layOut(pair, input, arguments);
  steps = nextChoice = blockSize = 0;
  const Ending ending = sigsetjmp(escape, 0);
  if (ending != Returned) return ending;
  outcome->result = subject(arguments);
  outcome->blockSize = blockSize;
  outcome->returnsBlock = blockSize != 0 && outcome->result == (long)(slotEnds[Heap] - blockSize);
  for (int slot = 0; slot <= Heap; slot++) memcpy(outcome->memory[slot], slotEnds[slot] - Window, Window);
  return Returned;
}

static int agree(const Outcome* function, const Outcome* summary) {
  if (memcmp(function->memory, summary->memory, Heap * Window) != 0) return 0;
  if (!function->returnsBlock) return function->result == summary->result;
  return summary->returnsBlock && summary->blockSize >= function->blockSize &&
         memcmp(function->memory[Heap] + Window - function->blockSize,
                summary->memory[Heap] + Window - summary->blockSize, function->blockSize) == 0;
}

static Relation relate(const Pair* pair) {
  Relation relation = {0};
  for (long input = inputCount(pair); input-- > 0;) {
    Outcome expected, actual;
    const Ending ending = run(pair, pair->function, input, &expected);
    if (ending == Faulted) continue;
    if (ending != Returned) abort();
    int covered = 0;
    do {
      switch (run(pair, pair->summary, input, &actual)) {
      case Returned: *(agree(&expected, &actual) ? &covered : &relation.extra) = 1; break;
      case Faulted: relation.faults = 1; break;
      case Diverged: relation.diverges = 1; break;
      case Dropped: break;
      }
    } while (advanceChoices());
    relation.defined = 1;
    relation.missing |= !covered;
  }
  return relation;
}

int main(void) {
  for (int slot = 0; slot <= Heap; slot++) {
    char* pages = mmap(NULL, 3 * PageSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + PageSize, PageSize, PROT_READ | PROT_WRITE) != 0) return 1;
    slotEnds[slot] = pages + 2 * PageSize;
  }
  const struct sigaction action = {.sa_handler = onFault, .sa_flags = SA_NODEFER};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGFPE, &action, NULL);
  for (int i = 0; i < pairCount; i++) {
    const Relation relation = relate(&pairs[i]);
    printf("%d %d %d %d %d\n", relation.defined, relation.missing, relation.extra, relation.faults,
           relation.diverges);
  }
  return 0;
}
