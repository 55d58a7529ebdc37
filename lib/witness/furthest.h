// How far the runs got through a witness that none of them confirms, and what stopped them.
#pragma once

#include "witness/subject.h"

#include <summbv/witness.h>

namespace summbv::witness {

class Furthest {
public:
  explicit Furthest(const Subject& subject);

  // Each gives true if no run has got so far before.
  bool noteRejection(const Step& step, bool isSink);
  /// `isViolation`: the path ends by violating the property, but outside the witness.
  bool noteEnd(const exec::Path& path, bool isViolation);

  WitnessReport::Cause cause() const { return cause_; }
  std::string reason() const;
  const SourceLocation& where() const { return where_; }

private:
  bool reaches(NodeId node, WitnessReport::Cause cause);
  std::string awaited(NodeId node) const;

  const Subject& subject_;
  /// For each node, the fewest edges that lead to it.
  std::vector<unsigned> depths_;
  WitnessReport::Cause cause_ = WitnessReport::Cause::EarlyEnd;
  std::optional<NodeId> node_;
  WitnessReport::Cause causeThere_ = WitnessReport::Cause::EarlyEnd;
  std::string stop_;
  SourceLocation where_;
};

} // namespace summbv::witness
