// Generated C gives summbv the results that it gives natively, from source and from optimised bitcode.
// The program is the function of a validation, and a table of its native results is the summary.
#include "grammar.h"
#include "workspace.h"

#include <summbv/validate.h>

#include <catch2/catch.hpp>

#include <sstream>

using namespace trust;

namespace {

constexpr int programCount = 12;

struct Arguments {
  int a;
  int b;
};
constexpr Arguments inputs[] = {{0, 0}, {7, -128}, {254, 77}};

/// See c/constructs.h for the variables, macros and functions. Expressions have no side effects.
std::map<char, Rule> rules() {
  return {
      {'T', {{"i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "long", "iwide", "uwide"}}},
      {'R', {{"float", "double", "long double"}}},
      {'V',
       {{"c", "h", "n", "u", "l", "w", "*p", "words[5]", "bytes[i]", "fields.low", "fields.middle",
         "fields.high", "fields.flag", "overlay.words[1]", "overlay.halves[i & 3]", "overlay.bytes[2]",
         "large.inner.second"}}},
      {'X', {{"(u32)$E % 32"}}},
      {'E',
       {{"$V", "$V", "$V", "$V", "a", "b", "i", "-3", "0x80000000", "0x7FFFFFFFFFFFFF01"},
        {"WRAP($T, $E, +, $E)",
         "WRAP($T, $E, -, $E)",
         "WRAP($T, $E, *, $E)",
         "WRAP($T, $E, &, $E)",
         "WRAP($T, $E, |, ~$E)",
         "WRAP($T, $E, ^, $E)",
         "DIVIDE($T, $E, /, $E)",
         "DIVIDE($T, $E, %, $E)",
         "SHIFT_LEFT($T, $E, $E)",
         "SHIFT_RIGHT($T, $E, $E)",
         "EXTREME($T, $E, <, $E)",
         "EXTREME($T, $E, >, $E)",
         "$C",
         "($C ? $E : $E)",
         "words[$X]",
         "table[$X % 8]",
         "__builtin_popcountll($E)",
         "__builtin_clz((u32)$E | 1)",
         "__builtin_ctzll((u64)$E | 1ULL << 63)",
         "__builtin_bswap32($E)",
         "__builtin_bitreverse16($E)",
         "__builtin_rotateleft64($E, $E)",
         "__builtin_abs((i16)$E)",
         "OVERFLOWING($T, __builtin_add_overflow, $E, $E)",
         "OVERFLOWING($T, __builtin_sub_overflow, $E, $E)",
         "OVERFLOWING(i32, __builtin_mul_overflow, $E, $E)",
         "OVERFLOWING(u64, __builtin_mul_overflow, $E, $E)",
         "REAL_OP($R, $E, +, $E)",
         "REAL_OP($R, $E, -, $E)",
         "REAL_OP($R, $E, *, $E)",
         "REAL_OP($R, $E, /, $E)",
         "(u64)(($R)(u64)$E / 4)",
         "(i32)__builtin_floor(REAL($R, $E))",
         "(u32)__builtin_fabsf(REAL(float, $E))",
         "descend((u32)$E % 4, $E)",
         "operations[(u32)$E % 3]($E, $E)",
         "swapSmall((struct Small){$E, $E}).first",
         "turnLarge(large, $E).values[1]",
         "gather(\"ildp\", (i32)$E, (u64)$E, REAL(float, $E), p)",
         "gather(\"sDLi\", large.inner, REAL(long double, $E), large, (i16)$E)"}}},
      {'C',
       {{"COMPARE($T, $E, <, $E)", "COMPARE($T, $E, >=, $E)", "($E & 4)"},
        {"COMPARE($T, $E, <=, $E)", "COMPARE(u8, $E, !=, $E)", "($C && $C)", "($C || !$C)",
         "(REAL($R, $E) < REAL($R, $E))", "(p < words + $X)"}}},
      {'S',
       {{"$V = $E;", "$V ^= $E;", "u += (u32)$E;"},
        {"$V = $E;", "words[$X] = $E;", "p = &words[$X];", "accumulate(p, $E);",
         "large = turnLarge(large, $E);", "mixed = stepMixed(mixed, $E);", "if ($C) { $S } else { $S }",
         "switch ((u8)$E % 6) { case 0: $S break; case 1: $S case 2: case 4: $S break; default: $S }",
         "for (int i = 0, end = (u32)$E % 4; i < end; i++) { if ($C) continue; $S }",
         "{ int i = 0; do { $S if ($C) break; } while (++i < 3); }",
         "{ __label__ again, out; int i = 0; again: $S if ($C) goto out; if (++i < 3) goto again; out:; }",
         "{ u32 m = $X/8+1; u16 v[m]; for (u32 i = 0; i < m; i++) v[i] = $V; u += v[$X % m] + sizeof v; }",
         "__builtin_memmove(bytes + $X / 2, bytes + $X / 2, $X / 2);",
         "__builtin_memset(bytes + 3, $E, $X / 2);",
         "__builtin_memcpy(&overlay, words + $X / 2, sizeof overlay);",
         // Loops that vectorise.
         "for (int i = 0; i < 32; i++) words[i] = words[i] * 3 + (bytes[i] ^ u);",
         "for (int i = 0; i < 32; i++) u += words[i] >> (bytes[i] & 7);",
         "for (int i = 0; i < 32; i++) n = EXTREME(i32, n, >, words[i]);",
         "for (int i = 0; i < 32; i++) bytes[i] = bytes[i] > a ? bytes[i] - a : words[31 - i];"}}},
  };
}

std::string nameOf(int program) { return "program" + std::to_string(program); }

std::vector<std::string> generatePrograms() {
  Grammar grammar(rules(), 1);
  std::vector<std::string> programs;
  programs.reserve(programCount);
  for (int i = 0; i < programCount; ++i) {
    const std::string body =
        grammar.expand("  $S\n  u += (u32)$E;\n  $S\n  $S\n  l ^= $E;\n  $S\n  $S\n  w += (uwide)$E;\n", 3);
    programs.push_back("#include \"constructs.h\"\nu64 " + nameOf(i) + "(u8 a, i8 b) {\n  BEGIN;\n" + body +
                       "  END;\n}\n");
  }
  return programs;
}

std::string conditionFor(const Arguments& input) {
  return "((a == " + std::to_string(input.a) + ") & (b == " + std::to_string(input.b) + "))";
}

/// For each program, a function that returns its native results. Any undefined behaviour stops the native
/// run.
std::vector<std::string> nativeTables(const Workspace& workspace, const std::string& target) {
  std::ostringstream main;
  main << "#include <stdio.h>\n#include \"programs.c\"\nint main(void) {\n";
  for (int i = 0; i < programCount; ++i)
    for (const Arguments& input : inputs)
      main << R"(printf("%llu\n", )" << nameOf(i) << '(' << input.a << ", " << input.b << "));\n";
  workspace.write("main.c", main.str() + "}\n");
  workspace.clang(target + " -O0 -fsanitize=undefined -fsanitize-trap=undefined main.c -lm -o native");

  std::istringstream results(workspace.run("./native"));
  std::vector<std::string> tables(programCount,
                                  "unsigned long long table(unsigned char a, signed char b) {\n");
  for (std::string& table : tables) {
    for (const Arguments& input : inputs) {
      std::string result;
      REQUIRE(results >> result);
      table += "  if " + conditionFor(input) + " return " + result + "ULL;\n";
    }
    table += "  return 0;\n}\n";
  }
  return tables;
}

/// All inputs at once as symbolic arguments, and then each as constants.
std::vector<summbv::Bounds> boundsOfInputs() {
  std::vector<summbv::Bounds> tests = {{.assumptions = {"0"}}};
  for (const Arguments& input : inputs) {
    tests.front().assumptions.front() += " | " + conditionFor(input);
    tests.push_back({.defaultValues = {{1, std::to_string(input.a)}, {2, std::to_string(input.b)}}});
  }
  return tests;
}

void checkExact(const summbv::Validation& job) {
  const std::vector<summbv::Report> reports = summbv::validate(job, boundsOfInputs());
  REQUIRE(reports.size() == std::size(inputs) + 1);
  for (std::size_t test = 0; test < reports.size(); ++test) {
    const summbv::Report& report = reports[test];
    INFO(job.function.file.filename() << (test == 0 ? ", symbolic " : ", concrete ") << report.reason);
    CHECK(report.verdict == summbv::Verdict::Exact);
    for (const summbv::Finding& finding : report.undefined) FAIL_CHECK("undefined: " << finding.message);
  }
}

} // namespace

TEST_CASE("generated programs give their native results") {
  const bool is64 = GENERATE(false, true);
  // SSE rounds each operation to its type, as the bitcode says. The x87 would keep more bits.
  const std::string target = std::string(is64 ? "-m64" : "-m32") + " -msse2 -mfpmath=sse -ffp-contract=off";
  const Workspace workspace;
  const std::vector<std::string> programs = generatePrograms();
  std::string all;
  for (const std::string& program : programs) all += program;
  workspace.write("programs.c", all);

  const std::vector<std::string> tables = nativeTables(workspace, target);
  workspace.clang(target + " -O2 -g -emit-llvm -c programs.c -o O2.bc");
  // AVX2 brings wider vectors.
  workspace.clang(target + " -O3 -mavx2 -g -emit-llvm -c programs.c -o O3.bc");

  for (int i = 0; i < programCount; ++i) {
    INFO(target << '\n' << programs[i]);
    for (const auto& file :
         {workspace.write("program.c", programs[i]), workspace.path("O2.bc"), workspace.path("O3.bc")}) {
      checkExact({.function = {file, nameOf(i)},
                  .summary = {workspace.write("table.c", tables[i])},
                  .compile = {.includeDirectories = {SUMMBV_TRUST_C},
                              .dataModel = is64 ? summbv::DataModel::LP64 : summbv::DataModel::ILP32},
                  .limits = {.timeout = std::chrono::minutes(2), .jobs = 1}});
    }
  }
}
