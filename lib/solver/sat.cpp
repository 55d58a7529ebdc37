#include "solver/sat.h"

#include <algorithm>

namespace summbv::solver {

Sat::Variable Sat::addVariable() {
  variables_.emplace_back();
  values_.insert(values_.end(), 2, 0);
  watches_.resize(watches_.size() + 2);
  return variables_.size() - 1;
}

void Sat::addClause(std::initializer_list<Literal> literals) {
  llvm::SmallVector<Literal, 4> open;
  for (const Literal literal : literals) {
    if (values_[literal] > 0) return;
    if (values_[literal] == 0) open.push_back(literal);
  }
  if (open.empty())
    contradictory_ = true;
  else if (open.size() == 1)
    assign(open[0], noClause);
  else
    attach(open, 0);
}

Sat::Clause Sat::attach(std::span<const Literal> literals, std::uint32_t glue) {
  const auto clause = static_cast<Clause>(arena_.size());
  arena_.push_back(literals.size());
  arena_.push_back(glue);
  arena_.insert(arena_.end(), literals.begin(), literals.end());
  watches_[literals[0]].push_back({literals[1], clause, literals.size() == 2});
  watches_[literals[1]].push_back({literals[0], clause, literals.size() == 2});
  return clause;
}

void Sat::assign(Literal literal, Clause reason) {
  values_[literal] = 1;
  values_[literal ^ 1] = -1;
  VariableState& state = variables_[literal / 2];
  state.reason = reason;
  state.level = levelStarts_.size();
  state.phase = literal % 2 == 0;
  trail_.push_back(literal);
}

Sat::Clause Sat::propagate() {
  Clause conflict = noClause;
  std::uint64_t visits = 0;
  while (conflict == noClause && propagated_ < trail_.size()) {
    const Literal falsified = trail_[propagated_++] ^ 1;
    auto& watches = watches_[falsified];
    visits += watches.size() + 2;
    Watch* kept = watches.begin();
    for (Watch watch : watches) {
      if (conflict != noClause || values_[watch.blocker] > 0) {
        *kept++ = watch;
        continue;
      }
      if (!watch.isBinary) {
        const std::span<Literal> literals = literalsOf(watch.clause);
        watch.blocker = literals[0] ^ literals[1] ^ falsified;
        if (values_[watch.blocker] <= 0) {
          const auto open = std::find_if(literals.begin() + 2, literals.end(),
                                         [&](Literal literal) { return values_[literal] >= 0; });
          if (open != literals.end()) {
            literals[0] = watch.blocker;
            literals[1] = std::exchange(*open, falsified);
            watches_[literals[1]].push_back(watch);
            continue;
          }
        }
      }
      *kept++ = watch;
      if (values_[watch.blocker] < 0)
        conflict = watch.clause;
      else if (values_[watch.blocker] == 0 &&
               (variables_[watch.blocker / 2].focusEpoch == focusEpoch_ || levelStarts_.empty()))
        assign(watch.blocker, watch.clause);
    }
    watches.truncate(kept - watches.begin());
  }
  watchdog_->spend(visits / 2);
  return conflict;
}

void Sat::backtrack(std::uint32_t level) {
  if (levelStarts_.size() <= level) return;
  for (; trail_.size() > levelStarts_[level]; trail_.pop_back()) {
    const Literal literal = trail_.back();
    values_[literal] = values_[literal ^ 1] = 0;
    VariableState& state = variables_[literal / 2];
    if (state.activity > 0 && state.heapIndex == notInHeap && state.focusEpoch == focusEpoch_) {
      heap_.push_back(literal / 2);
      raise(heap_.size() - 1);
    }
  }
  propagated_ = trail_.size();
  nextInFocus_ = focusAtLevel_[level];
  levelStarts_.resize(level);
  focusAtLevel_.resize(level);
}

/// Whether the other literals of the clause being learnt make this one redundant.
bool Sat::isImplied(Literal literal, unsigned depth) {
  const VariableState& state = variables_[literal / 2];
  if (state.level == 0 || (depth > 0 && state.seen)) return true;
  if (state.reason == noClause || depth > 8) return false;
  for (const Literal cause : literalsOf(state.reason))
    if (cause / 2 != literal / 2 && !isImplied(cause, depth + 1)) return false;
  if (depth > 0) {
    variables_[literal / 2].seen = true;
    marked_.push_back(literal / 2);
  }
  return true;
}

void Sat::learn(Clause conflict) {
  const auto levelOf = [&](Literal literal) { return variables_[literal / 2].level; };
  learnt_.assign(1, 0);
  std::size_t position = trail_.size();
  for (unsigned open = 0;;) {
    for (const Literal literal : literalsOf(conflict)) {
      VariableState& state = variables_[literal / 2];
      if (state.seen || state.level == 0) continue;
      state.seen = true;
      marked_.push_back(literal / 2);
      bump(literal / 2);
      if (state.level == levelStarts_.size())
        ++open;
      else
        learnt_.push_back(literal);
    }
    do --position;
    while (!variables_[trail_[position] / 2].seen);
    if (--open == 0) break;
    conflict = variables_[trail_[position] / 2].reason;
  }
  learnt_[0] = trail_[position] ^ 1;
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(),
                               [&](Literal literal) { return isImplied(literal, 0); }),
                learnt_.end());
  watchdog_->spend(4 * marked_.size());
  for (const Variable variable : marked_) variables_[variable].seen = false;
  marked_.clear();

  std::ranges::sort(learnt_, std::greater(), levelOf);
  std::uint32_t glue = 1;
  for (std::size_t index = 1; index < learnt_.size(); ++index)
    glue += levelOf(learnt_[index]) != levelOf(learnt_[index - 1]);
  recentGlue_ += (glue - recentGlue_) / 32;
  usualGlue_ += (glue - usualGlue_) / 4096;
  increment_ /= 0.95;

  backtrack(learnt_.size() == 1 ? 0 : levelOf(learnt_[1]));
  assign(learnt_[0], learnt_.size() == 1 ? noClause : attach(learnt_, glue));
  learntCount_ += glue > 2;
}

/// Drops half of the learnt clauses: those that span the most levels, and of equals the older.
void Sat::forgetWeakClauses() {
  backtrack(0);
  std::vector<std::uint32_t> old = std::exchange(arena_, {});
  std::vector<std::pair<std::uint32_t, Clause>> ranks;
  for (Clause clause = 0; clause < old.size(); clause += old[clause] + 2)
    if (old[clause + 1] > 2) ranks.emplace_back(old[clause + 1], ~clause);
  const auto median = ranks.begin() + static_cast<std::ptrdiff_t>(ranks.size() / 2);
  std::ranges::nth_element(ranks, median);
  for (auto& watches : watches_) watches.clear();
  for (Clause clause = 0; clause < old.size(); clause += old[clause] + 2)
    if (old[clause + 1] <= 2 || std::pair{old[clause + 1], ~clause} < *median)
      attach({&old[clause + 2], old[clause]}, old[clause + 1]);
  watchdog_->spend(old.size());
  learntCount_ = ranks.size() / 2;
  learntLimit_ += 600;
}

void Sat::focus(std::span<const Literal> guesses) {
  ++focusEpoch_;
  for (const Variable variable : heap_) variables_[variable].heapIndex = notInHeap;
  heap_.clear();
  focus_.clear();
  nextInFocus_ = 0;
  for (const Literal guess : guesses) {
    VariableState& state = variables_[guess / 2];
    state.focusEpoch = focusEpoch_;
    state.activity = 0;
    if (values_[guess] == 0) state.phase = guess % 2 == 0;
    focus_.push_back(guess / 2);
  }
}

/// All assumptions share level 1, so a conflict there refutes them.
bool Sat::assume(std::span<const Literal> assumptions) {
  levelStarts_.push_back(trail_.size());
  focusAtLevel_.push_back(nextInFocus_);
  for (const Literal literal : assumptions) {
    if (values_[literal] < 0) {
      core_ = {literal, literal ^ 1};
      return false;
    }
    if (values_[literal] == 0) assign(literal, noClause);
  }
  return true;
}

void Sat::traceToAssumptions(std::span<const Literal> falsified) {
  const auto mark = [&](std::span<const Literal> literals) {
    for (const Literal literal : literals)
      if (VariableState& state = variables_[literal / 2];
          state.level != 0 && !std::exchange(state.seen, true))
        marked_.push_back(literal / 2);
  };
  mark(falsified);
  for (std::size_t next = 0; next < marked_.size();) {
    const Variable variable = marked_[next++];
    if (variables_[variable].reason == noClause)
      core_.push_back(2 * variable + !variables_[variable].phase);
    else
      mark(literalsOf(variables_[variable].reason));
  }
  for (const Variable variable : marked_) variables_[variable].seen = false;
  marked_.clear();
}

bool Sat::decide() {
  const auto isOpen = [&](Variable variable) { return values_[2 * variable] == 0; };
  while (!heap_.empty() && !isOpen(heap_[0])) popHeap();
  while (heap_.empty() && nextInFocus_ < focus_.size() && !isOpen(focus_[nextInFocus_])) ++nextInFocus_;
  if (heap_.empty() && nextInFocus_ == focus_.size()) return false;
  const Variable variable = heap_.empty() ? focus_[nextInFocus_] : popHeap();
  levelStarts_.push_back(trail_.size());
  focusAtLevel_.push_back(nextInFocus_);
  assign(2 * variable + !variables_[variable].phase, noClause);
  return true;
}

Answer Sat::solve(std::span<const Literal> assumptions, std::uint64_t work) {
  const std::uint64_t start = watchdog_->work();
  core_.clear();
  const auto finish = [&](Answer answer) {
    backtrack(0);
    return answer;
  };
  for (unsigned sinceRestart = 0; !contradictory_;) {
    if (const Clause conflict = propagate(); conflict != noClause) {
      contradictory_ = levelStarts_.empty();
      if (levelStarts_.size() <= 1) {
        traceToAssumptions(literalsOf(conflict));
        break;
      }
      learn(conflict);
      ++sinceRestart;
      if (watchdog_->work() - start > work) return finish(Answer::Unknown);
    } else if (levelStarts_.empty()) {
      if (!assume(assumptions)) break;
    } else if (learntCount_ > learntLimit_) {
      forgetWeakClauses();
    } else if (sinceRestart >= 50 && recentGlue_ > 1.15 * usualGlue_) {
      sinceRestart = 0;
      backtrack(1);
    } else if (!decide()) {
      return finish(Answer::Satisfiable);
    }
  }
  return finish(Answer::Unsatisfiable);
}

void Sat::bump(Variable variable) {
  VariableState& state = variables_[variable];
  state.activity += increment_;
  if (state.activity > 1e100) {
    for (VariableState& other : variables_) other.activity *= 1e-100;
    increment_ *= 1e-100;
  }
  if (state.heapIndex != notInHeap) raise(state.heapIndex);
}

void Sat::raise(std::uint32_t index) {
  const Variable variable = heap_[index];
  for (; index > 0 && before(variable, heap_[(index - 1) / 2]); index = (index - 1) / 2) {
    heap_[index] = heap_[(index - 1) / 2];
    variables_[heap_[index]].heapIndex = index;
  }
  heap_[index] = variable;
  variables_[variable].heapIndex = index;
}

Sat::Variable Sat::popHeap() {
  const Variable top = heap_[0];
  const Variable last = heap_.back();
  heap_.pop_back();
  variables_[top].heapIndex = notInHeap;
  if (heap_.empty()) return top;
  std::uint32_t index = 0;
  for (std::uint32_t child = 1; child < heap_.size(); index = std::exchange(child, 2 * child + 1)) {
    if (child + 1 < heap_.size() && before(heap_[child + 1], heap_[child])) ++child;
    if (!before(heap_[child], last)) break;
    heap_[index] = heap_[child];
    variables_[heap_[index]].heapIndex = index;
  }
  heap_[index] = last;
  variables_[last].heapIndex = index;
  return top;
}

} // namespace summbv::solver
