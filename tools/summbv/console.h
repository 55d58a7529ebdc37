// The process's streams and signals.
#pragma once

#include <summbv/report.h>

#include <cstdio>

namespace summbv::tool {

void print(std::FILE* stream, std::string_view text);

/// Colour is for a terminal, unless NO_COLOR is set.
TextStyle styleOf(std::FILE* stream);

/// Writes what `make` gives, such as a reproducer. Having none changes neither the verdict nor the exit
/// status, so an Error from it becomes a line on standard error.
void writeIfAny(const std::filesystem::path& file, const std::function<std::string()>& make);

void reportInternalError(const std::exception& error);

/// A token that SIGINT and SIGTERM request. Call it once, before any thread starts.
std::stop_token stopOnSignals();

/// A line on standard error that follows the job, if that is a terminal, and goes when the job ends.
class ProgressLine {
public:
  /// With `logPhases`, each new phase gets a line that stays, terminal or not.
  explicit ProgressLine(bool logPhases);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Empty if there is nothing to show.
  std::function<void(const Progress&)> callback();
  /// Shows any text. With no terminal, it goes to the log now and then.
  void say(const std::string& text, std::chrono::duration<double> elapsed);
  /// Makes way for other output.
  void erase();

private:
  void show(const Progress& progress);

  bool logPhases_;
  bool drawn_ = false;
  std::string phase_;
  std::chrono::duration<double> lastLogged_{};
};

} // namespace summbv::tool
