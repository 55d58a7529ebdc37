// Many validations in one process. LeakSanitizer, where the build has it, finds what nothing reaches. This
// test also finds what piles up in reach, and threads and files that stay.
#include "tool/scratch.h"

#include <summbv/report.h>

#include <catch2/catch.hpp>

#include <atomic>
#include <malloc.h>
#include <thread>

/// Null without a sanitizer, whose allocator stands in for glibc's.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

using namespace summbv;
using namespace summbv::test;

namespace {

constexpr std::string_view subjects = R"(
size_t length(const char *s) { size_t n = 0; while (s[n]) n++; return n; }
size_t by_libc(const char *s) { return strlen(s); }
size_t wrong(const char *s) { return *s != 0; }
size_t only_empty(const char *s) { assume(_EQ_(*s, 0)); return 0; }
size_t anything(const char *s) { return sym_var(8); }
size_t faults(const char *s) { return s[9]; }
size_t unsupported(const char *s) { asm("cpuid"); return 0; }
)";

struct Case {
  Validation job;
  /// Nothing for bad input.
  std::optional<Verdict> verdict;
};

/// Each way in which a validation can end.
std::vector<Case> cases() {
  const auto against = [](const std::string& summary, const Limits& limits = {}) {
    return Validation{.function = {"subjects.c", "length"},
                      .summary = {summary == "strlen" ? "" : "subjects.c", summary},
                      .bounds = {.arraySize = 3},
                      .limits = limits};
  };
  std::stop_source stopped;
  stopped.request_stop();
  return {{against("by_libc"), Verdict::Exact},
          {against("strlen"), Verdict::Exact},
          {against("wrong", {.crossCheck = true}), Verdict::Neither},
          {against("only_empty"), Verdict::Under},
          {against("anything"), Verdict::Over},
          {against("faults"), Verdict::Neither},
          {against("unsupported"), Verdict::Unknown},
          {against("by_libc", {.stop = stopped.get_token()}), Verdict::Unknown},
          {against("absent"), std::nullopt},
          {{.function = {"broken.c"}, .summary = {"broken.c"}}, std::nullopt}};
}

bool endsAsExpected(const Case& each) {
  try {
    const Report report = validate(each.job);
    return report.verdict == each.verdict && !toText(report).empty();
  } catch (const Error&) {
    return !each.verdict;
  }
}

/// The number of validations that went as they should.
unsigned validateOnFourThreads(unsigned count) {
  const std::vector<Case> all = cases();
  std::atomic<unsigned> next = 0;
  std::atomic<unsigned> right = 0;
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads)
    thread = std::thread([&] {
      for (unsigned index = next++; index < count; index = next++)
        right += endsAsExpected(all[index % all.size()]);
    });
  for (std::thread& thread : threads) thread.join();
  return right;
}

std::size_t bytesInUse() {
  if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

auto entriesIn(const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }

} // namespace

TEST_CASE("A thousand validations from several threads leave nothing behind") {
  Scratch scratch;
  writeFile("subjects.c", subjects);
  writeFile("broken.c", "int broken(int n) { return n +; }");
  // LLVM and Z3 make some tables once.
  REQUIRE(validateOnFourThreads(40) == 40);
  const std::size_t bytes = bytesInUse();
  const auto files = entriesIn("/proc/self/fd");
  const auto threads = entriesIn("/proc/self/task");

  REQUIRE(validateOnFourThreads(1000) == 1000);
  constexpr std::size_t slack = 32 << 10;
  CHECK(bytesInUse() <= bytes + slack);
  CHECK(entriesIn("/proc/self/fd") == files);
  // A thread that has been joined may be listed a little longer.
  CHECK(entriesIn("/proc/self/task") <= threads + 4);
}
