#include "check/leaks.h"

#include <map>
#include <set>

namespace summbv::checking {

using memory::Object;
using memory::ObjectId;
using memory::Value;
using term::Term;
using term::Word;

namespace {

class Reachability {
public:
  Reachability(exec::Engine& engine, const memory::Memory& memory, unsigned pointerWidth,
               std::span<const Block> live)
      : engine_(engine), terms_(engine.terms), memory_(memory), wordSize_(pointerWidth / 8) {
    for (const Block& block : live) reached_[block.id] = terms_.boolean(false);
  }

  void follow(const Value& pointer, Term when) {
    if (pointer.origin == memory::noObject && pointer.isPlain()) return followAddress(pointer.word, when);
    // A value that is unset for some inputs has the origin that it has for the others.
    when = terms_.bitAnd(when, terms_.bitNot(engine_.values.hasUnset(pointer)));
    for (const auto [guard, id] : engine_.values.origins().casesOf(pointer.origin))
      reach(id, terms_.bitAnd(when, guard));
  }

  void followAllIn(const Object& object, Term when) {
    when = terms_.bitAnd(when, object.isLive);
    if (when->isFalse()) return;
    for (const Value& pointer : object.contents.pointers(engine_.values, engine_.watchdog))
      if (pointer.origin != memory::noObject) follow(pointer, when);
    for (const term::Range stretch : object.contents.written().value_or(std::vector<term::Range>())) {
      engine_.watchdog.spend(10);
      const memory::Page& page = *object.contents.pageAt(stretch.low);
      for (unsigned start = 0; start < memory::Page::size; start += wordSize_)
        if (Value value; page.readConcrete(start, wordSize_, value) && value.origin == memory::noObject)
          followAddress(value.word, when);
    }
  }

  /// Conditions around a cycle need never come out equal, but no chain is longer than there are blocks.
  void spread() {
    for (std::size_t round = 0; round < reached_.size() && !changed_.empty(); ++round)
      for (const ObjectId id : std::exchange(changed_, {})) followAllIn(*memory_.find(id), reached_.at(id));
  }

  Term isReached(ObjectId id) const { return reached_.at(id); }

private:
  void reach(ObjectId id, Term when) {
    const auto block = reached_.find(id);
    if (block == reached_.end()) return;
    const Term before = std::exchange(block->second, terms_.bitOr(block->second, when));
    if (block->second != before) changed_.insert(id);
  }

  /// Arithmetic can take a pointer's origin away and still give its address.
  void followAddress(Word address, Term when) {
    if (address / memory::addressUnit >= memory::choiceBit) return;
    const auto after = reached_.upper_bound(address / memory::addressUnit);
    if (after == reached_.begin()) return;
    const ObjectId id = std::prev(after)->first;
    const Object& block = *memory_.find(id);
    if (address - block.address.word <= block.size.word) reach(id, when);
  }

  exec::Engine& engine_;
  term::Terms& terms_;
  const memory::Memory& memory_;
  unsigned wordSize_;
  std::map<ObjectId, Term> reached_;
  std::set<ObjectId> changed_;
};

} // namespace

std::vector<Value> heldValues(const exec::Frame& top, exec::Image& image, const exec::Reach& reach,
                              bool includesLibc) {
  std::vector<Value> held;
  for (const exec::Frame* frame = &top; frame; frame = frame->caller.get()) {
    if (frame->routine->function->isModel && !includesLibc) continue;
    for (const unsigned index : exec::Flow::of(*frame->routine, image, reach).at(frame->next).live.set_bits())
      if (frame == &top || !awaitsResult(*frame, index)) held.push_back(frame->registers[index]);
  }
  return held;
}

std::vector<Block> liveBlocks(const memory::Memory& memory) {
  std::vector<Block> blocks;
  memory.forEachChanged([&](ObjectId id, const Object& object) {
    if (object.kind == Object::Kind::Heap && !object.isLive->isFalse()) blocks.push_back({id, object.isLive});
  });
  std::ranges::sort(blocks, {}, &Block::id);
  return blocks;
}

std::vector<Block> lostBlocks(exec::Engine& engine, const memory::Memory& memory, unsigned pointerWidth,
                              std::span<const Value> roots, bool namelessHold) {
  std::vector<Block> blocks = liveBlocks(memory);
  if (blocks.empty()) return blocks;
  const Term always = engine.terms.boolean(true);
  Reachability reachability(engine, memory, pointerWidth, blocks);
  for (const Value& root : roots) reachability.follow(root, always);
  memory.forEachChanged([&](ObjectId, const Object& object) {
    const bool isNameless = object.kind == Object::Kind::Local && object.name.empty();
    if (object.kind != Object::Kind::Heap && (namelessHold || !isNameless))
      reachability.followAllIn(object, always);
  });
  reachability.spread();
  for (Block& block : blocks)
    block.when = engine.terms.bitAnd(block.when, engine.terms.bitNot(reachability.isReached(block.id)));
  std::erase_if(blocks, [](const Block& block) { return block.when->isFalse(); });
  return blocks;
}

} // namespace summbv::checking
