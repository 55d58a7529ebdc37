#include "console.h"

#include "output_files.h"

#include <csignal>
#include <cstdlib>
#include <thread>
#include <unistd.h>
#include <utility>

namespace summbv::tool {
namespace {

constexpr std::string_view eraseLine = "\r\033[K";

bool isTerminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && !(kind && std::string_view(kind) == "dumb");
}

} // namespace

void print(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

TextStyle styleOf(std::FILE* stream) {
  const char* noColour = std::getenv("NO_COLOR");
  return {.colour = isTerminal(stream) && !(noColour && *noColour)};
}

void writeIfAny(const std::filesystem::path& file, const std::function<std::string()>& make) {
  std::string contents;
  try {
    contents = make();
  } catch (const Error& error) {
    print(stderr, printable("summbv: " + file.string() + " was not written: " + error.what()) + "\n");
    return;
  }
  writeWhole(file, contents);
}

void reportInternalError(const std::exception& error) {
  print(stderr,
        toText(Error(std::string("no verdict, after an internal error: ") + error.what()), styleOf(stderr)));
}

std::stop_token stopOnSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  // A request runs the token's callbacks, which a signal handler may not do.
  std::stop_source source;
  std::thread([signals, source]() mutable {
    int signal = 0;
    sigwait(&signals, &signal);
    source.request_stop();
    // One interrupt can come twice, to the process and to its group. A later one means "now".
    auto first = std::chrono::steady_clock::now();
    while (std::chrono::steady_clock::now() - first < std::chrono::seconds(1)) sigwait(&signals, &signal);
    std::_Exit(128 + signal);
  }).detach();
  return source.get_token();
}

ProgressLine::ProgressLine(bool logPhases) : logPhases_(logPhases) {}

ProgressLine::~ProgressLine() { erase(); }

void ProgressLine::erase() {
  if (std::exchange(drawn_, false)) print(stderr, eraseLine);
}

std::function<void(const Progress&)> ProgressLine::callback() {
  if (!logPhases_ && !isTerminal(stderr)) return {};
  return [this](const Progress& progress) { show(progress); };
}

void ProgressLine::say(const std::string& text, std::chrono::duration<double> elapsed) {
  if (isTerminal(stderr)) {
    // A line that wrapped could not be erased.
    print(stderr, std::string(eraseLine) + "\033[?7l" + printable(text) + "\033[?7h");
    drawn_ = true;
  } else if (elapsed - lastLogged_ >= std::chrono::seconds(10)) {
    print(stderr, printable(text) + "\n");
    lastLogged_ = elapsed;
  }
}

void ProgressLine::show(const Progress& progress) {
  if (logPhases_ && std::exchange(phase_, progress.phase) == progress.phase) return;
  if (!logPhases_) print(stderr, eraseLine);
  std::fprintf(stderr, "%s: %s paths, %.1f s%s", printable(progress.phase).c_str(),
               std::to_string(progress.paths).c_str(), progress.elapsed.count(), logPhases_ ? "\n" : "");
  drawn_ = !logPhases_;
}

} // namespace summbv::tool
