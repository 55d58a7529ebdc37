#include "harness.h"

void model___assert_fail(const char* text, const char* file, unsigned line, const char* function);

static char order[8];

static void first(void) { strcat(order, "1"); }
static void late(void) { strcat(order, "L"); }

static void second(void) {
  strcat(order, "2");
  MODEL(atexit)(late);
}

TEST(onlyExitRunsItsHandlers) {
  CHECK(MODEL(atexit)(first) == 0 && MODEL(atexit)(second) == 0 && MODEL(at_quick_exit)(late) == 0);
  CHECK(ENDING(MODEL(_Exit)(3)) == Exited && exitStatus == 3);
  CHECK(ENDING(MODEL(abort)()) == Aborted);
  CHECK(ENDING(model___assert_fail("x", "f.c", 1, "f")) == FailedAssertion);
  CHECK(strcmp(order, "") == 0);
  CHECK(ENDING(MODEL(exit)(4)) == Exited && exitStatus == 4);
  CHECK(strcmp(order, "2L1") == 0);
  CHECK(ENDING(MODEL(quick_exit)(5)) == Exited && exitStatus == 5);
  CHECK(strcmp(order, "2L1L") == 0);
}
