// The result of a check, for a program to read.
#include "report/json_parts.h"
#include "report/tally.h"

#include <summbv/prove.h>
#include <summbv/witness.h>

namespace summbv {
namespace {

using namespace report;

class CheckWriter : PartWriter {
public:
  CheckWriter(JsonWriter& json, const CheckReport& report) : PartWriter(json, {}), report_(report) {}

  void write(std::span<const Replay> replays) {
    writeResult(name(report_.result), replays);
    json_.key("random_runs").natural(report_.concreteRuns);
    writeStatistics(json_.key("stats"), report_.statistics);
  }

  void writeWitness(const WitnessReport& witness, std::span<const Replay> replays) {
    writeResult(name(witness.result()), replays);
    if (!witness.trace.empty())
      json_.key("trace").objects(witness.trace, [&](const WitnessStep& step) {
        writePlace(step.where);
        json_.key("step").string(step.text);
      });
    writeStatistics(json_.key("stats"), report_.statistics);
  }

  void writeProof(const ProveReport& proof) {
    writeResult(name(proof.result), {});
    json_.key("engine").string(name(proof.engine));
    json_.key("invariants").objects(proof.invariants, [&](const Invariant& invariant) {
      json_.key("kind").string(name(invariant.kind));
      writePlace(invariant.where);
      json_.key("function").string(invariant.function);
      json_.key("called_from").objects(invariant.calledFrom, [&](const SourceLocation& call) {
        writePlace(call);
      });
      json_.key("expression").string(invariant.expression);
    });
    const ProofCounts& counts = proof.counts;
    json_.key("counts").object([&] {
      json_.key("predicates").natural(counts.predicates);
      json_.key("clauses").natural(counts.clauses);
      json_.key("positive_samples").natural(counts.positiveSamples);
      json_.key("negative_samples").natural(counts.negativeSamples);
      json_.key("implication_samples").natural(counts.implicationSamples);
      json_.key("rounds").natural(counts.rounds);
      json_.key("states").natural(counts.states);
    });
    writeStatistics(json_.key("stats"), proof.statistics);
  }

  void writeResult(std::string_view result, std::span<const Replay> replays) {
    json_.key("result").string(result);
    if (!report_.reason.empty()) writeReason(report_.reason, report_.reasonWhere);
    std::size_t index = 0;
    json_.key("findings").objects(report_.findings, [&](const Violation& finding) {
      writeFinding(finding);
      if (index < replays.size()) writeReplay("replay", replays[index++]);
    });
    writeScope();
  }

  void writeMap2Check() {
    const Violation none;
    const Violation& finding = report_.findings.empty() ? none : report_.findings.front();
    json_.key("Result").string(name(report_.result));
    json_.key("LineNumber").natural(finding.where.line);
    json_.key("Property").string(report_.findings.empty() ? "" : subproperty(finding.kind, report_.property));
    json_.key("Container_NonDetLog").objects(finding.trace.values, [&](const NondetValue& drawn) {
      json_.key("step").natural(drawn.step);
      json_.key("line").natural(drawn.where.line);
      json_.key("scope").natural(drawn.scope);
      json_.key("value");
      writeValue(drawn.value);
      json_.key("function_name").string(drawn.function);
    });
    json_.key("Container_AllocationLog")
        .objects(finding.trace.allocations, [&](const Allocation& allocation) {
          json_.key("step").natural(allocation.step);
          json_.key("address").natural(allocation.address);
          json_.key("size_to_destiny").natural(allocation.size);
        });
  }

private:
  void writePlaceIfAny(std::string_view key, const SourceLocation& where) {
    if (!where.file.empty()) json_.key(key).object([&] { writePlace(where); });
  }

  void writeScope() {
    json_.key("entry").string(report_.entry);
    json_.key("data_model").string(name(report_.dataModel));
    if (!report_.property.kinds.empty())
      json_.key("kinds").array(report_.property.kinds, [&](FindingKind kind) { json_.string(name(kind)); });
    json_.key("bounds").strings(report_.bounds);
    json_.key("summaries").objects(report_.summaries, [&](const SummaryUsed& summary) {
      json_.key("function").string(summary.function);
      json_.key("file").string(summary.file.native());
      json_.key("result").string(name(summary.verdict));
      json_.key("bounds").strings(summary.bounds);
    });
    json_.key("models").strings(report_.models);
    json_.key("notes").strings(report_.notes);
  }

  void writeFinding(const Violation& finding) {
    writeFault(finding);
    json_.key("property").string(subproperty(finding.kind, report_.property));
    if (finding.object) json_.key("object").object([&] { writeObject(*finding.object); });
    if (!finding.entry.empty()) json_.key("call").string(toCall(finding.entry, finding.input));
    writeInput("input", finding.input);
    writeTrace(finding.trace);
  }

  void writeObject(const ObjectFacts& object) {
    json_.key("name").string(object.name);
    json_.key("storage").string(object.storage);
    json_.key("size").natural(object.size);
    if (object.offset) json_.key("offset").integer(*object.offset);
    writePlaceIfAny("allocated", object.allocatedAt);
    writePlaceIfAny("freed", object.freedAt);
  }

  void writeEvent(const Event& event) {
    json_.key("step").natural(event.step);
    writePlace(event.where);
    json_.key("function").string(event.function);
    json_.key("scope").natural(event.scope);
  }

  void writeTrace(const Trace& trace) {
    json_.key("nondet").objects(trace.values, [&](const NondetValue& drawn) {
      writeEvent(drawn);
      json_.key("source").string(drawn.source);
      if (!drawn.value.name.empty()) json_.key("name").string(drawn.value.name);
      json_.key("type").string(drawn.value.type);
      json_.key("value");
      writeValue(drawn.value);
    });
    json_.key("allocations").objects(trace.allocations, [&](const Allocation& allocation) {
      writeEvent(allocation);
      json_.key("address").natural(allocation.address);
      json_.key("size").natural(allocation.size);
      writePlaceIfAny("freed", allocation.freedAt);
    });
    json_.key("blocks").objects(trace.blocks, [&](const Event& block) { writeEvent(block); });
    if (trace.isCutShort) json_.key("cut_short").boolean(true);
  }

  const CheckReport& report_;
};

} // namespace

std::string toJson(const CheckReport& report, std::span<const Replay> replays) {
  JsonWriter json;
  json.object([&] { CheckWriter(json, report).write(replays); });
  return json.finish();
}

std::string toJson(const WitnessReport& report, std::span<const Replay> replays) {
  JsonWriter json;
  json.object([&] { CheckWriter(json, report.search).writeWitness(report, replays); });
  return json.finish();
}

std::string toJson(const ProveReport& report) {
  JsonWriter json;
  json.object([&] { CheckWriter(json, report).writeProof(report); });
  return json.finish();
}

std::string toJson(std::span<const ProvedFile> files) {
  const ResultCounts tally(files);
  JsonWriter json;
  json.object([&] {
    json.key("result").string(name(tally.result()));
    json.key("tally").object([&] {
      for (const auto& [result, count] : tally.counts) json.key(name(result)).natural(count);
      json.key("errors").natural(tally.errors);
    });
    json.key("files").object([&] {
      for (const ProvedFile& each : files)
        json.key(each.file.native()).object([&] {
          if (each.error) return json.key("error").string(each.error->what());
          CheckWriter(json, each.report).writeProof(each.report);
        });
    });
  });
  return json.finish();
}

std::string toMap2Check(const CheckReport& report) {
  JsonWriter json;
  json.object([&] { json.key("Output").object([&] { CheckWriter(json, report).writeMap2Check(); }); });
  return json.finish();
}

} // namespace summbv
