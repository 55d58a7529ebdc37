#include "prove/classifier.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>

#include <linear.h>

#include <cmath>
#include <mutex>

namespace summbv::proving {
namespace {

using horn::Point;

/// Of each class, those nearest to the first negative point are enough to place the hyperplane.
constexpr std::size_t mostTrainingPoints = 80;

std::vector<double> train(std::span<const std::vector<double>> rows, std::vector<double> labels,
                          double penalty) {
  // LIBLINEAR prints its progress unless it is given somewhere else to put it.
  static std::once_flag silence;
  std::call_once(silence, [] { set_print_string_function([](const char*) {}); });
  const int size = static_cast<int>(rows[0].size());
  std::vector<std::vector<feature_node>> features;
  std::vector<feature_node*> starts;
  for (const std::vector<double>& row : rows) {
    std::vector<feature_node>& nodes = features.emplace_back();
    for (const double value : row) nodes.push_back({static_cast<int>(nodes.size()) + 1, value});
    // The weight of the bias is kept small like any other, which a large bias makes up for.
    nodes.push_back({size + 1, 10});
    nodes.push_back({-1, 0});
    starts.push_back(nodes.data());
  }
  const problem examples{static_cast<int>(rows.size()), size + 1, labels.data(), starts.data(), 10};
  // Unlike the dual solvers, this one takes no random numbers.
  const parameter method{.solver_type = L2R_L2LOSS_SVC, .eps = 1e-6, .C = penalty};
  model* trained = ::train(&examples, &method);
  const auto release = llvm::make_scope_exit([&] { free_and_destroy_model(&trained); });
  return {trained->w, trained->w + size};
}

} // namespace

std::vector<horn::Polynomial> separatingDirections(std::span<const Point* const> positives,
                                                   std::span<const Point* const> negatives,
                                                   const LearnerSettings& settings, Watchdog& watchdog) {
  const Point& centre = *negatives[0];
  std::vector<std::vector<double>> rows;
  std::vector<double> labels;
  for (const auto& [points, label] : {std::pair{positives, 1.0}, std::pair{negatives, -1.0}}) {
    std::vector<std::pair<double, std::vector<double>>> byDistance;
    for (const Point* point : points) {
      auto& [distance, row] = byDistance.emplace_back();
      for (const auto& [value, middle] : llvm::zip(*point, centre))
        distance += std::abs(row.emplace_back(static_cast<double>(value - middle)));
    }
    std::ranges::sort(byDistance);
    byDistance.resize(std::min(byDistance.size(), mostTrainingPoints));
    llvm::append_range(rows, llvm::make_second_range(byDistance));
    labels.resize(rows.size(), label);
  }
  watchdog.spend(30 * positives.size() + 40 * rows.size() * centre.size());
  const std::vector<double> weights = train(rows, std::move(labels), settings.penalty);
  const double largest =
      std::abs(std::ranges::max(weights, {}, [](double weight) { return std::abs(weight); }));
  std::vector<horn::Polynomial> directions;
  for (unsigned scale = 1; scale <= settings.coefficientBound && std::isnormal(largest);
       scale += 1 + scale / 8) {
    std::vector<horn::Polynomial::Summand> summands;
    for (const auto& [index, weight] : llvm::enumerate(weights))
      summands.push_back({{static_cast<unsigned>(index)}, std::lround(weight / largest * scale)});
    const horn::Polynomial sum =
        horn::Atom::of(horn::Polynomial(std::move(summands)), horn::Relation::Equal).sum;
    if (sum.summands().size() > 1 && !llvm::is_contained(directions, sum)) directions.push_back(sum);
  }
  return directions;
}

} // namespace summbv::proving
