// A Boolean circuit in which equal gates are one gate.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <array>
#include <cstdint>
#include <vector>

namespace summbv::solver {

/// Twice the number of a gate, plus one for its negation.
using Wire = std::uint32_t;
constexpr Wire lowWire = 0;
constexpr Wire highWire = 1;

class Circuit {
public:
  enum class Kind : std::uint8_t { Input, And, Xor, Mux };

  /// Its inputs are earlier gates. Those that it does not use are `lowWire`.
  struct Gate {
    Kind kind = Kind::Input;
    std::array<Wire, 3> in{};
  };

  Circuit() : gates_(1) {}

  Wire input();
  Wire both(Wire a, Wire b);
  Wire either(Wire a, Wire b) { return both(a ^ 1, b ^ 1) ^ 1; }
  Wire differ(Wire a, Wire b);
  Wire choose(Wire condition, Wire a, Wire b);

  const Gate& operator[](std::uint32_t gate) const { return gates_[gate]; }
  std::size_t size() const { return gates_.size(); }

private:
  Wire gate(Kind kind, Wire a, Wire b, Wire c);

  std::vector<Gate> gates_;
  llvm::DenseMap<std::pair<std::uint64_t, std::uint64_t>, Wire> known_;
};

} // namespace summbv::solver
