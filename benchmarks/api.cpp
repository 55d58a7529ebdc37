// Runs one job through the C++ API, and prints the call's CPU seconds and the verdict. It takes those of the
// tool's options that the surveys use:
//
//   api_benchmark check FILE... [-I DIR] [-D MACRO] [--property KINDS] [--jobs N]
//   api_benchmark validate -func FILE -summ FILE --arraysize N [--jobs N]
#include <summbv/check_report.h>
#include <summbv/report.h>

#include <getopt.h>
#include <sys/resource.h>

#include <array>
#include <chrono>
#include <iostream>
#include <sstream>

namespace {

struct Request {
  std::string command;
  summbv::Check check;
  summbv::Validation validation;
};

summbv::Property propertyOf(const std::string& kinds) {
  std::istringstream stream(kinds);
  std::vector<std::string> names;
  for (std::string name; std::getline(stream, name, ',');) names.push_back(name);
  return summbv::propertyNamed(names);
}

Request parse(int argc, char** argv) {
  constexpr std::array<option, 6> options{{{"func", required_argument, nullptr, 'f'},
                                           {"summ", required_argument, nullptr, 's'},
                                           {"arraysize", required_argument, nullptr, 'n'},
                                           {"property", required_argument, nullptr, 'p'},
                                           {"jobs", required_argument, nullptr, 'j'},
                                           {}}};
  Request request;
  auto& [command, check, validation] = request;
  for (int key = 0; (key = getopt_long_only(argc, argv, "I:D:", options.data(), nullptr)) != -1;) {
    switch (key) {
    case 'f': validation.function.file = optarg; break;
    case 's': validation.summary.file = optarg; break;
    case 'n': validation.bounds.arraySize = std::stoull(optarg); break;
    case 'p': check.property = propertyOf(optarg); break;
    case 'j': check.limits.jobs = validation.limits.jobs = std::stoul(optarg); break;
    case 'I': check.compile.includeDirectories.emplace_back(optarg); break;
    case 'D': check.compile.defines.emplace_back(optarg); break;
    default: throw summbv::Error("bad option");
    }
  }
  if (optind == argc) throw summbv::Error("no command");
  command = argv[optind];
  check.files.assign(argv + optind + 1, argv + argc);
  return request;
}

std::string_view verdictOf(const Request& request) {
  if (request.command == "check") return summbv::name(summbv::check(request.check).result);
  if (request.command == "validate") return summbv::name(summbv::validate(request.validation).verdict);
  throw summbv::Error("the command is neither check nor validate");
}

// Under a limit on CPU time, std::clock moves only at the kernel's ticks.
std::chrono::duration<double> cpuTime() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

} // namespace

int main(int argc, char** argv) try {
  const Request request = parse(argc, argv);
  const auto start = cpuTime();
  const std::string_view verdict = verdictOf(request);
  std::cout << std::fixed << (cpuTime() - start).count() << ' ' << verdict << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
