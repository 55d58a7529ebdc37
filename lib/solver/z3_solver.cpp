#include "solver/z3_solver.h"

#include "solver/z3_translator.h"

#include <llvm/Support/thread.h>

#include <future>
#include <limits>

namespace summbv::solver {
namespace {

using namespace std::chrono_literals;

/// One of Z3's resource units takes about this much work.
constexpr std::uint64_t workPerResource = 20;
/// Z3 recurses over deep expressions.
constexpr unsigned stackSize = 512 << 20;

} // namespace

struct Z3Solver::Session {
  z3::context context;
  Z3Translator translate{context};
  z3::solver easy{context, z3::solver::simple()};
  z3::solver current = easy;
};

Answer Z3Solver::check() {
  std::packaged_task<z3::check_result()> task([session = session_] { return session->current.check(); });
  std::future<z3::check_result> result = task.get_future();
  llvm::thread worker(std::optional<unsigned>(stackSize), std::move(task));
  try {
    while (result.wait_for(5ms) != std::future_status::ready) watchdog_.poll();
  } catch (...) {
    std::exchange(session_, nullptr)->context.interrupt();
    if (result.wait_for(100ms) == std::future_status::ready)
      worker.join();
    else
      worker.detach();
    throw;
  }
  worker.join();
  switch (result.get()) {
  case z3::sat: return Answer::Satisfiable;
  case z3::unsat: return Answer::Unsatisfiable;
  default: return Answer::Unknown;
  }
}

Answer Z3Solver::solve(Query& query, const Request& request) try {
  if (!session_) session_ = std::make_shared<Session>();
  // No expression outlives this block, as the session may go to another thread.
  {
    auto& [context, translate, easy, solver] = *session_;
    if (request.isEasy) {
      easy.pop(Z3_solver_get_num_scopes(context, easy));
      easy.push();
    }
    solver = request.isEasy ? easy : z3::solver(context);
    z3::params parameters(context);
    parameters.set("ctrl_c", false);
    parameters.set("rlimit", static_cast<unsigned>(std::min<std::uint64_t>(request.work / workPerResource,
                                                                           std::numeric_limits<int>::max())));
    solver.set(parameters);
    for (const term::Term condition : query.conditions) solver.add(translate.holds(condition));
    if (request.never) {
      z3::expr_vector bound(context);
      for (const term::Term variable : request.bound) bound.push_back(translate(variable));
      solver.add(z3::forall(bound, !translate.holds(request.never)));
    }
  }
  const Answer answer = check();
  if (answer == Answer::Unknown && request.work == 0)
    throw Undecided{"Z3 could not decide a query: " + session_->current.reason_unknown()};
  if (answer == Answer::Unknown) watchdog_.spend(request.work);
  if (answer == Answer::Satisfiable) {
    const z3::model model = session_->current.get_model();
    for (const term::Term variable : query.variables)
      query.model.set(variable, model.eval(session_->translate(variable), true).get_numeral_uint64());
  }
  return answer;
} catch (const z3::exception& error) {
  session_.reset();
  if (request.work != 0) return Answer::Unknown;
  throw Undecided{std::string("Z3 failed: ") + error.msg()};
}

} // namespace summbv::solver
