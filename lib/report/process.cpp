#include "report/process.h"

#include "support/resident_memory.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace summbv::report {
namespace {

constexpr std::size_t keptErrorBytes = 1 << 20;

bool redirect(int stream, const char* file, int flags) {
  const int opened = open(file, flags, 0600);
  return opened == stream || (opened >= 0 && dup2(opened, stream) >= 0 && close(opened) == 0);
}

/// The child's side, which shares our memory and may only make system calls. It leads a process group, so
/// that a compiler's own children can be ended with it. Returns only if it fails.
void become(const Process& process, char* const* arguments, pid_t parent) {
  sigset_t none;
  sigemptyset(&none);
  if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
      redirect(STDIN_FILENO, "/dev/null", O_RDONLY) && redirect(STDOUT_FILENO, "/dev/null", O_WRONLY) &&
      redirect(STDERR_FILENO, process.errorFile.c_str(), O_WRONLY | O_CREAT | O_TRUNC) &&
      (process.folder.empty() || chdir(process.folder.c_str()) == 0) &&
      sigprocmask(SIG_SETMASK, &none, nullptr) == 0)
    execvp(arguments[0], arguments);
}

/// `posix_spawn` cannot tie the child's life to ours.
pid_t spawn(const Process& process) {
  std::vector<std::string> command = process.command;
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t parent = getpid();
  volatile int error = 0;
  // A fork would copy the page tables of a large process for each job.
  const pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions)
  if (child == 0) {
    become(process, arguments.data(), parent);
    error = errno;
    _exit(EXIT_FAILURE);
  }
  if (child < 0) error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (error == 0) return child;
  if (child > 0) waitpid(child, nullptr, 0);
  throw Error("cannot start " + command[0] + ": " + std::generic_category().message(error));
}

/// Why the child must be ended, or nothing.
std::string limitMet(const Process& process, pid_t child, std::chrono::duration<double> elapsed) {
  const std::string name = std::filesystem::path(process.command[0]).filename();
  if (process.stop.stop_requested()) return "interrupted";
  if (elapsed > process.timeout)
    return llvm::formatv("{0} did not end in {1} s", name, process.timeout.count());
  if (elapsed > std::chrono::milliseconds(50) && residentBytes(std::to_string(child)) > process.maxMemory)
    return llvm::formatv("{0} took more than {1} MB of memory", name, process.maxMemory >> 20);
  return "";
}

} // namespace

ProcessResult runProcess(const Process& process) {
  using Seconds = std::chrono::duration<double>;
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = spawn(process);
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(child, &status, WNOHANG)) != child;) {
    if (ended < 0)
      throw Error("cannot wait for " + process.command[0] + ": " + std::generic_category().message(errno));
    const Seconds elapsed = std::chrono::steady_clock::now() - start;
    if (const std::string limit = limitMet(process, child, elapsed); !limit.empty()) {
      kill(-child, SIGKILL);
      waitpid(child, &status, 0);
      throw Error(limit);
    }
    // The end of a short process is seen soon, and a long one costs little to watch.
    std::this_thread::sleep_for(std::clamp(elapsed / 32, Seconds(0.001), Seconds(0.05)));
  }
  auto errors = llvm::MemoryBuffer::getFile(process.errorFile.native());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          errors ? (*errors)->getBuffer().take_back(keptErrorBytes).str() : ""};
}

TemporaryFolder::TemporaryFolder(const char* prefix) {
  llvm::SmallString<128> name;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory(prefix, name))
    throw Error("cannot make a temporary folder: " + error.message());
  path_ = name.c_str();
}

TemporaryFolder::~TemporaryFolder() { std::ignore = llvm::sys::fs::remove_directories(path_.native()); }

} // namespace summbv::report
