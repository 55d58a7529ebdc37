#include "report/process.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace summbv::report {
namespace {

constexpr const char* errorFile = "errors.txt";
constexpr std::size_t keptErrorBytes = 1 << 20;

/// The child leads a process group, so that a compiler's own children can be ended with it.
pid_t spawn(std::vector<std::string>& command, const std::filesystem::path& folder) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  auto release = llvm::make_scope_exit([&] {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  });
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errorFile, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  if (int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ))
    throw Error("cannot start " + command[0] + ": " + std::generic_category().message(error));
  return child;
}

} // namespace

ProcessResult runProcess(std::vector<std::string> command, const std::filesystem::path& folder,
                         std::chrono::duration<double> timeout, const std::stop_token& stop) {
  auto start = std::chrono::steady_clock::now();
  pid_t child = spawn(command, folder);
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(child, &status, WNOHANG)) != child;) {
    if (ended < 0)
      throw Error("cannot wait for " + command[0] + ": " + std::generic_category().message(errno));
    if (stop.stop_requested() || std::chrono::steady_clock::now() - start > timeout) {
      kill(-child, SIGKILL);
      waitpid(child, &status, 0);
      if (stop.stop_requested()) throw Error("interrupted");
      throw Error(llvm::formatv("{0} did not end in {1} s", command[0], timeout.count()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  auto errors = llvm::MemoryBuffer::getFile((folder / errorFile).native());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          errors ? (*errors)->getBuffer().take_back(keptErrorBytes).str() : ""};
}

} // namespace summbv::report
