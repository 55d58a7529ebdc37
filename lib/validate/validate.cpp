#include <summbv/validate.h>

#include "support/statistics.h"
#include "validate/validator.h"

namespace summbv {

std::vector<Report> validate(const Validation& job, const std::vector<Bounds>& tests) {
  Watchdog watchdog(job.limits);
  const validation::Sources sources(job);
  std::vector<Report> reports;
  std::chrono::duration<double> started{};
  for (const Bounds& bounds : tests) {
    Report& report = reports.emplace_back();
    report.function = {sources.function().file.path, sources.function().name};
    report.summary = {sources.summary().file.path, sources.summary().name};
    report.dataModel = sources.dataModel();
    exec::Engine engine(watchdog);
    try {
      validation::Subject subject(engine, job, bounds, sources);
      validation::Validator(subject, report).run();
    } catch (const Undecided& why) {
      report.reason = why.reason;
      report.reasonWhere = why.where;
    } catch (const Interrupted& limit) {
      report.reason = limit.reason;
    }
    const Statistics ofAssistants = std::exchange(report.statistics, engine.statistics());
    addStatistics(report.statistics, ofAssistants);
    report.statistics.threads = ofAssistants.threads;
    watchdog.forgetPhases();
    report.statistics.seconds = (watchdog.elapsed() - std::exchange(started, watchdog.elapsed())).count();
  }
  return reports;
}

Report validate(const Validation& job) { return validate(job, {job.bounds}).front(); }

} // namespace summbv
