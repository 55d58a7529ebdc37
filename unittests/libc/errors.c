#include "harness.h"

int __xpg_strerror_r(int error, char* buffer, size_t size);

TEST(errorsAndSignalsAreNamedAsInGlibc) {
  for (int number = -2; number < 140; number++) {
    const size_t size = 1 + below(40);
    describe("%d, %zu", number, size);
    char* buffer = place(0, (char[40]){0}, size);
    SAME_BY(SAME_TEXT, strerror, number);
    SAME_BY(SAME_TEXT, strerror_r, number, buffer, size);
    SAME(__xpg_strerror_r, number, buffer, size);
    SAME_BY(SAME_TEXT, strerrorname_np, number);
    SAME_BY(SAME_TEXT, strerrordesc_np, number);
    SAME_BY(SAME_TEXT, strsignal, number);
    SAME_BY(SAME_TEXT, sigabbrev_np, number);
    SAME_BY(SAME_TEXT, sigdescr_np, number);
  }
}
