// The symbolic executor itself: run any C function on symbolic arguments, and look at each of its paths.
//
//   summbv::Executor executor(summbv::compile({"parse.c"}));
//   executor.hook("checksum", [](summbv::Call& call) { call.returns(call.fresh(32)); });
//   executor.run("parse", {executor.buffer("input", 16)}, [](const summbv::Path& path) { ... });
//
// An executor and all that comes from it belong to one thread at a time. Executors share nothing but their
// program, so several can run at once. Misuse throws Error.
#pragma once

#include <summbv/finding.h>

#include <memory>

namespace summbv {

/// Compiled C, with summbv's libc. Copies are cheap.
class SUMMBV_API Program {
public:
  DataModel dataModel() const;
  /// In bits.
  unsigned pointerWidth() const { return dataModel() == DataModel::LP64 ? 64 : 32; }

  struct Impl;

private:
  friend struct Internals;
  std::shared_ptr<const Impl> impl_;
};

/// Compiles and links `.c`, `.i`, `.ll` and `.bc` files. The default data model is LP64. The reflection API
/// is there for the code to use.
SUMMBV_API Program compile(const std::vector<std::filesystem::path>& files,
                           const CompileOptions& options = {});

/// A bit-vector that may be symbolic: an integer, a pointer, or the bits of a float. A condition has one
/// bit. The operands of an operator have one width, and come from one executor. Arithmetic wraps, and is
/// unsigned unless its name says otherwise.
class SUMMBV_API Value {
public:
  unsigned width() const;
  /// The value, if it is not symbolic and fits.
  std::optional<std::uint64_t> constant() const;

  Value operator+(const Value& other) const;
  Value operator-(const Value& other) const;
  Value operator*(const Value& other) const;
  Value operator&(const Value& other) const;
  Value operator|(const Value& other) const;
  Value operator^(const Value& other) const;
  Value operator<<(const Value& other) const;
  Value operator>>(const Value& other) const;
  Value operator~() const;
  /// Whether it is 0.
  Value operator!() const;

  Value equals(const Value& other) const;
  Value equals(std::uint64_t number) const { return equals(like(number)); }
  Value below(const Value& other) const;
  Value below(std::uint64_t number) const { return below(like(number)); }
  Value signedBelow(const Value& other) const;

  /// A constant of the same width.
  Value like(std::uint64_t number) const;
  /// Cut or extended.
  Value resized(unsigned width, bool isSigned = false) const;
  /// `*this ? ifTrue : ifFalse`
  Value choose(const Value& ifTrue, const Value& ifFalse) const;

  struct Impl;

private:
  friend struct Internals;
  Value() = default;
  std::shared_ptr<const Impl> impl_;
};

/// A call that a hook stands in for. It is valid while the hook runs. Its functions may end the path by an
/// exception, which the hook must let through.
class SUMMBV_API Call {
public:
  std::size_t argumentCount() const;
  Value argument(std::size_t index) const;
  SourceLocation where() const;
  /// It is cut, or extended with zeros, to the type that the caller expects.
  void returns(const Value& result);

  Value constant(unsigned width, std::uint64_t number) const;
  /// A new variable of 1 to 64 bits.
  Value fresh(unsigned width);
  /// Inputs that fail the condition have no path from here on.
  void assume(const Value& condition);
  /// Inputs that fail the condition end in an `assertion` finding.
  void check(const Value& condition, const std::string& message);
  /// Checked like the program's own accesses.
  Value load(const Value& pointer, unsigned bytes);
  void store(const Value& pointer, const Value& value);

  struct Impl;

private:
  friend struct Internals;
  explicit Call(Impl& impl) : impl_(impl) {}
  Impl& impl_;
};

/// A path that has ended, or several that merged on the way. Copies are cheap, and stay valid.
class SUMMBV_API Path {
public:
  enum class Ending { Returned, Exited, Aborted, Faulted, Unknown };

  Ending ending() const;
  /// The inputs that take it.
  Value condition() const;
  /// The return value, as it would lie in memory, or the exit status.
  std::optional<Value> result() const;
  /// For Faulted. For Unknown, its message is the reason and its kind means nothing. Its `input`
  /// is empty: see `example`.
  Finding finding() const;
  /// Memory as the path left it. The pointer must be a fixed distance into a live object.
  Value load(const Value& pointer, unsigned bytes) const;

  /// The same path for only the inputs that meet a condition, if there are any. Throws Error if the solver
  /// cannot tell within the limits.
  std::optional<Path> where(const Value& condition) const;
  /// One input of the path is its model. This is a value of up to 64 bits for that input.
  std::uint64_t example(const Value& value) const;
  /// What a buffer held at the start, for that input.
  std::string exampleBytes(const Value& buffer) const;

  struct Impl;

private:
  friend struct Internals;
  Path() = default;
  std::shared_ptr<const Impl> impl_;
};

struct RunResult {
  /// Every path was run to its end, and none ended as Unknown.
  bool isComplete = false;
  /// Why not.
  std::string reason;
  SourceLocation reasonWhere;
  Statistics statistics;
};

class SUMMBV_API Executor {
public:
  /// The limits are for all of its work together, from now on. One that is met outside a run throws Error.
  /// A copy of an executor is the same executor.
  explicit Executor(const Program& program, Limits limits = {});

  Value constant(unsigned width, std::uint64_t number);
  /// An input of 1 to 64 bits.
  Value variable(unsigned width);
  /// A pointer to `size` symbolic bytes, at any address. The name appears in findings.
  Value buffer(const std::string& name, std::uint64_t size);
  /// The same with a NUL for its last byte.
  Value string(const std::string& name, std::uint64_t size);
  /// A precondition for later runs. Throws Error if no input would be left.
  void assume(const Value& condition);

  /// Runs `body` for each later call to this function, whether or not the program defines it.
  void hook(const std::string& function, std::function<void(Call&)> body);

  /// Calls a function, with its arguments cut or extended to its parameters, and gives `visit` each path as
  /// it ends. Every run starts from the same memory. Signed overflow is a fault.
  RunResult run(const std::string& function, const std::vector<Value>& arguments,
                const std::function<void(const Path&)>& visit);

  struct Impl;

private:
  friend struct Internals;
  std::shared_ptr<Impl> impl_;
};

} // namespace summbv
