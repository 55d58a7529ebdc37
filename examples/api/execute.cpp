// Finds a packet that makes a parser write out of bounds. Run it in this folder.
#include <summbv/executor.h>
#include <summbv/report.h>

#include <iostream>

int main() try {
  summbv::Executor executor(summbv::compile({"parse.c"}));
  // The checksum is in no source file, so let it be anything.
  executor.hook("checksum", [](summbv::Call& call) { call.returns(call.fresh(32)); });
  const summbv::Value packet = executor.buffer("packet", 16);

  std::string overflowing;
  const summbv::RunResult run = executor.run("parse", {packet}, [&](const summbv::Path& path) {
    if (path.ending() != summbv::Path::Ending::Faulted) return;
    const summbv::Finding finding = path.finding();
    overflowing = path.exampleBytes(packet);
    std::cout << finding.where.file << ':' << finding.where.line << ": " << finding.message << '\n'
              << "  for the packet " << summbv::printable(overflowing) << '\n';
  });
  return run.isComplete && overflowing.starts_with("P\x08") ? 0 : 1;
} catch (const summbv::Error& error) {
  std::cerr << summbv::toText(error);
  return 2;
}
