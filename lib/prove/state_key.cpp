#include "prove/state_key.h"

namespace summbv::proving {
namespace {

constexpr std::size_t mostTermsInKey = 400;
constexpr Word longWordMark = 255;

} // namespace

void StateKeys::addWord(Word word) {
  // Most are small, or -1.
  const Word shifted = word + 1;
  key_.push_back(static_cast<char>(std::min(shifted, longWordMark)));
  if (shifted >= longWordMark) key_.append(reinterpret_cast<const char*>(&word), sizeof word);
}

/// 0 for none, the number of one that has been met, or -1 and its parts.
void StateKeys::addTerm(Term term) {
  if (!term) return addWord(0);
  const auto [entry, isNew] = numbers_.try_emplace(term, numbers_.size() + 1);
  if (!isNew) return addWord(entry->second);
  isTooLarge_ |= numbers_.size() > mostTermsInKey;
  if (isTooLarge_) return;
  const bool isVariable = term->is(term::Op::Variable);
  if (isVariable) variables_.push_back(term);
  for (const Word word :
       {~Word{0}, static_cast<Word>(term->op), Word{term->width}, isVariable ? 0 : term->value, term->detail})
    addWord(word);
  for (const Term operand : term->operands()) addTerm(operand);
}

void StateKeys::addValue(const Value& value) {
  const bool isNumber = value.isPlain() && value.origin == memory::noObject;
  addWord(2 * Word{value.width} + isNumber);
  addWord(value.word);
  if (isNumber) return;
  addTerm(value.term);
  addTerm(value.unset);
  const memory::Origins::Cases cases = instance_.engine.values.origins().casesOf(value.origin);
  addWord(cases.size());
  for (const auto [guard, object] : cases) {
    addWord(object);
    addTerm(cases.size() == 1 ? nullptr : guard);
  }
}

/// A global has only the fields that differ from its first ones. A dead object is as good as none.
void StateKeys::addObject(ObjectId id, const Object& object) {
  if (object.isLive->isFalse()) return;
  isTooLarge_ |= Cells::isLarge(object) && !cells_.isPristine(id, object);
  const Word place = id - instance_.image.errnoAddress().origin + 1;
  if (object.kind != Object::Kind::Global) {
    for (const Word word :
         {place, ~Word{0}, static_cast<Word>(object.kind), std::bit_cast<Word>(object.name.data()),
          Word{object.isReadOnly}, Word{Cells::isLarge(object) && object.contents.startsUnset()}})
      addWord(word);
    addValue(object.size);
    addTerm(object.isLive);
  }
  for (const Field& field : cells_.fieldsOf(id, object)) {
    const Value value = cells_.read(object, field);
    if (value == field.initial) continue;
    if (field.initial) {
      addWord(place);
      addWord(field.offset);
    }
    addValue(value);
  }
}

/// Those that are not connected to the state's variables can always be met, and so tell nothing.
void StateKeys::addConstraints(const solver::PathCondition& path) {
  for (std::size_t done = 0; done < variables_.size() && !isTooLarge_; ++done) {
    const solver::Query slice = instance_.engine.solver.slice(path, variables_[done]);
    addWord(slice.conditions.size());
    for (const Term condition : slice.conditions) addTerm(condition);
  }
}

std::optional<std::string> StateKeys::keyOf(const State& state) {
  key_.clear();
  numbers_.clear();
  variables_.clear();
  isTooLarge_ = false;
  Cells::forEachWordOfStack(state, [&](Word word) { addWord(word); });
  cells_.forEachRegister(state, [&](Cell, const Value& value) { addValue(value); });
  state.memory.forEachChanged([&](ObjectId id, const Object& object) {
    instance_.engine.watchdog.spend(6);
    addObject(id, object);
  });
  addWord(0);
  addConstraints(state.path);
  instance_.engine.watchdog.spend(100 + key_.size() / 4);
  return isTooLarge_ ? std::nullopt : std::optional(key_);
}

} // namespace summbv::proving
