#include "solver/circuit.h"

namespace summbv::solver {

Wire Circuit::input() {
  gates_.emplace_back();
  return 2 * (gates_.size() - 1);
}

Wire Circuit::gate(Kind kind, Wire a, Wire b, Wire c) {
  const std::pair key{std::uint64_t{a} << 32 | b, std::uint64_t{c} << 8 | static_cast<std::uint8_t>(kind)};
  const auto [entry, isNew] = known_.try_emplace(key, 2 * gates_.size());
  if (isNew) gates_.push_back({kind, {a, b, c}});
  return entry->second;
}

Wire Circuit::both(Wire a, Wire b) {
  if (a > b) std::swap(a, b);
  if (a == lowWire || a == (b ^ 1)) return lowWire;
  if (a == highWire || a == b) return b;
  return gate(Kind::And, a, b, lowWire);
}

Wire Circuit::differ(Wire a, Wire b) {
  const Wire flip = (a ^ b) & 1;
  const Wire first = std::min(a, b) & ~1U;
  const Wire second = std::max(a, b) & ~1U;
  if (first == second) return flip;
  return (first == lowWire ? second : gate(Kind::Xor, first, second, lowWire)) ^ flip;
}

Wire Circuit::choose(Wire condition, Wire a, Wire b) {
  if (condition % 2 != 0) return choose(condition ^ 1, b, a);
  if (condition == lowWire || a == b) return b;
  if (a == highWire || a == condition) return either(condition, b);
  if (a == lowWire || a == (condition ^ 1)) return both(condition ^ 1, b);
  if (b == lowWire || b == condition) return both(condition, a);
  if (b == highWire || b == (condition ^ 1)) return either(condition ^ 1, a);
  if (a == (b ^ 1)) return differ(condition, b);
  const Wire flip = a & 1;
  return gate(Kind::Mux, condition, a ^ flip, b ^ flip) ^ flip;
}

} // namespace summbv::solver
