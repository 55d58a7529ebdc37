// A route -> GraphML 1.0 or YAML 2.0.
#include "files/extensions.h"
#include "witness/listing.h"
#include "witness/route.h"

#include <llvm/Support/Chrono.h>
#include <llvm/Support/FormatVariadic.h>
#include <pugixml.hpp>
#include <yaml-cpp/yaml.h>

#include <sstream>

namespace summbv {
namespace witness {
namespace {

std::string now() {
  const auto time =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch());
  return llvm::formatv("{0:%Y-%m-%dT%H:%M:%S}Z", llvm::sys::UtcTime<std::chrono::seconds>(time));
}

/// One of version 4, whose random digits are those of a hash.
std::string uuidFor(const Route& route, const std::string& time) {
  std::string seed = route.hash + route.specification + time + std::to_string(route.target.span.begin);
  for (const Route::Stop& stop : route.inputs) seed += stop.assumption;
  const std::string digits = sha256Of(seed);
  return llvm::formatv("{0}-{1}-4{2}-8{3}-{4}", digits.substr(0, 8), digits.substr(8, 4),
                       digits.substr(12, 3), digits.substr(15, 3), digits.substr(18, 12));
}

class GraphmlWriter {
public:
  std::string write(const Route& route) {
    root_.append_attribute("xmlns") = "http://graphml.graphdrawing.org/xmlns";
    graph_.append_attribute("edgedefault") = "directed";
    put(graph_, "witness-type", "violation_witness");
    put(graph_, "sourcecodelang", "C");
    put(graph_, "producer", "summbv " SUMMBV_VERSION);
    put(graph_, "specification", route.specification);
    put(graph_, "programfile", route.file);
    put(graph_, "programhash", route.hash);
    put(graph_, "architecture", route.dataModel == DataModel::LP64 ? "64bit" : "32bit");
    put(graph_, "creationtime", now());
    put(addNode(), "entry", "true", "boolean");
    for (const Route::Stop& stop : route.inputs) {
      addNode();
      const pugi::xml_node edge = addEdge(stop);
      put(edge, "assumption", stop.assumption + ";");
      put(edge, "assumption.resultfunction", stop.callee);
    }
    put(addNode(), "violation", "true", "boolean");
    addEdge(route.target);
    std::ostringstream text;
    document_.save(text, "  ");
    return text.str();
  }

private:
  /// Declares the key when it is first used.
  void put(pugi::xml_node owner, const char* key, const std::string& value,
           std::string_view type = "string") {
    pugi::xml_node data = owner.append_child("data");
    data.append_attribute("key") = key;
    data.text() = value.c_str();
    if (!keys_.insert(key).second) return;
    pugi::xml_node declaration = root_.insert_child_before("key", graph_);
    declaration.append_attribute("id") = key;
    declaration.append_attribute("for") = owner.name();
    declaration.append_attribute("attr.name") = key;
    declaration.append_attribute("attr.type") = std::string(type).c_str();
    if (type == "boolean") declaration.append_child("default").text() = "false";
  }

  static std::string nameOf(unsigned node) { return "n" + std::to_string(node); }

  pugi::xml_node addNode() {
    pugi::xml_node node = graph_.append_child("node");
    node.append_attribute("id") = nameOf(nodes_++).c_str();
    return node;
  }

  /// Between the last two nodes.
  pugi::xml_node addEdge(const Route::Stop& stop) {
    pugi::xml_node edge = graph_.append_child("edge");
    edge.append_attribute("source") = nameOf(nodes_ - 2).c_str();
    edge.append_attribute("target") = nameOf(nodes_ - 1).c_str();
    put(edge, "startline", std::to_string(stop.line), "int");
    put(edge, "endline", std::to_string(stop.endLine), "int");
    put(edge, "startoffset", std::to_string(stop.span.begin), "int");
    put(edge, "endoffset", std::to_string(stop.span.end - 1), "int");
    return edge;
  }

  pugi::xml_document document_;
  pugi::xml_node root_ = document_.append_child("graphml");
  pugi::xml_node graph_ = root_.append_child("graph");
  std::set<std::string_view> keys_;
  unsigned nodes_ = 0;
};

class YamlWriter {
public:
  std::string write(const Route& route) {
    out_ << YAML::BeginSeq << YAML::BeginMap << "entry_type" << "violation_sequence";
    metadata(route);
    out_ << "content" << YAML::BeginSeq;
    for (const Route::Stop& stop : route.inputs) segment("function_return", stop);
    segment("target", route.target);
    out_ << YAML::EndSeq << YAML::EndMap << YAML::EndSeq;
    return std::string(out_.c_str()) + "\n";
  }

private:
  void put(const std::string& key, const std::string& value) { out_ << key << YAML::DoubleQuoted << value; }

  void map(const char* key, llvm::function_ref<void()> members) {
    out_ << key << YAML::BeginMap;
    members();
    out_ << YAML::EndMap;
  }

  void metadata(const Route& route) {
    const std::string time = now();
    map("metadata", [&] {
      put("format_version", "2.0");
      put("uuid", uuidFor(route, time));
      put("creation_time", time);
      map("producer", [&] {
        put("name", "summbv");
        put("version", SUMMBV_VERSION);
      });
      map("task", [&] {
        out_ << "input_files" << YAML::BeginSeq << YAML::DoubleQuoted << route.file << YAML::EndSeq;
        map("input_file_hashes", [&] { put(route.file, route.hash); });
        put("specification", route.specification);
        put("data_model", route.dataModel == DataModel::LP64 ? "LP64" : "ILP32");
        put("language", "C");
      });
    });
  }

  void segment(const char* type, const Route::Stop& stop) {
    out_ << YAML::BeginMap << "segment" << YAML::BeginSeq << YAML::BeginMap;
    map("waypoint", [&] {
      out_ << "type" << type << "action" << "follow";
      map("location", [&] {
        put("file_name", stop.anchor.file);
        out_ << "line" << stop.anchor.line << "column" << stop.anchor.column;
      });
      if (stop.assumption.empty()) return;
      map("constraint", [&] {
        put("value", stop.assumption);
        put("format", "acsl_expression");
      });
    });
    out_ << YAML::EndMap << YAML::EndSeq << YAML::EndMap;
  }

  YAML::Emitter out_;
};

} // namespace
} // namespace witness

WitnessFormat witnessFormatOf(const std::filesystem::path& file) {
  if (file.extension() == ".graphml") return WitnessFormat::GraphMl;
  if (isYaml(file)) return WitnessFormat::Yaml;
  throw Error("the name of a witness ends in .graphml, .yml or .yaml", {file.string()});
}

std::string toWitness(const Check& job, const CheckReport& report, const Violation& finding,
                      WitnessFormat format) {
  const witness::Route route = witness::routeOf(job, report, finding);
  return format == WitnessFormat::Yaml ? witness::YamlWriter().write(route)
                                       : witness::GraphmlWriter().write(route);
}

} // namespace summbv
