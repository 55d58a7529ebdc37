#include "../embedded.h"

#include <map>

// The bytes of a file lie between two symbols. A NUL follows them, because Clang wants one after a source.
#define SUMMBV_EMBED(name, path)                                                                             \
  asm(".pushsection .rodata\n"                                                                               \
      ".balign 16\n"                                                                                         \
      "summbv_begin_" #name ":\n"                                                                            \
      ".incbin \"" path "\"\n"                                                                               \
      "summbv_end_" #name ":\n"                                                                              \
      ".byte 0\n"                                                                                            \
      ".popsection");                                                                                        \
  extern "C" [[gnu::visibility("hidden")]] const char summbv_begin_##name[], summbv_end_##name[];
#define SUMMBV_CONTENTS(name) std::string_view(summbv_begin_##name, summbv_end_##name)

#define SUMMBV_LIBC(bits, path) SUMMBV_EMBED(libc##bits, path)
#define SUMMBV_SUMMARY(name, path) SUMMBV_EMBED(name, path)
#include "embedded_files.inc"
#undef SUMMBV_LIBC
#undef SUMMBV_SUMMARY

namespace summbv::runtime {

std::string_view libcBitcode(DataModel model) {
  return model == DataModel::LP64 ? SUMMBV_CONTENTS(libc64) : SUMMBV_CONTENTS(libc32);
}

std::optional<std::string_view> shippedSummary(std::string_view function) {
  static const std::map<std::string_view, std::string_view> summaries{
#define SUMMBV_LIBC(bits, path)
#define SUMMBV_SUMMARY(name, path) {#name, SUMMBV_CONTENTS(name)},
#include "embedded_files.inc"
  };
  const auto found = summaries.find(function);
  if (found == summaries.end()) return std::nullopt;
  return found->second;
}

} // namespace summbv::runtime
