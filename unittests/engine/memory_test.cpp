// Maps, unset bits and the contents of objects, each against a plain stand-in.
#include "memory/contents.h"
#include "random.h"
#include "term/evaluator.h"

#include <catch2/catch.hpp>

#include <map>

using namespace summbv;
using namespace summbv::memory;
using namespace summbv::term;
using summbv::test::Random;

namespace {

/// A value for one input.
struct Bits {
  Word word;
  Word unset;
};

/// A few inputs, and symbolic values whose bits for each input are known without evaluating them.
struct Bench {
  static constexpr unsigned inputs = 4;

  struct Known {
    Value value;
    std::array<Bits, inputs> bits;
  };

  Term variable(unsigned width) {
    const Term made = terms.variable(InputRole, variables++, width);
    for (Model& model : models) model.set(made, random.word(width));
    return made;
  }

  Known randomValue(unsigned width) {
    const auto any = [&] {
      return random.oneIn(2) ? variable(width) : terms.constant(width, random.word(width));
    };
    const Term word = any();
    const Term unset = random.oneIn(2) ? terms.constant(width, 0) : any();
    Known known{Value::of(word)};
    if (!unset->isZero()) known.value.unset = unset;
    for (unsigned input = 0; input < inputs; ++input) {
      const auto of = [&](Term leaf) { return leaf->isWord() ? leaf->value : models[input][leaf]; };
      known.bits[input] = {of(word), of(unset)};
    }
    return known;
  }

  Bits evaluate(unsigned input, const Value& value) {
    return {evaluator.word(models[input], values.termOf(value)),
            evaluator.word(models[input], values.unsetOf(value))};
  }

  Random random{Catch::rngSeed()};
  Terms terms;
  Values values{terms};
  Watchdog watchdog{{}};
  Evaluator evaluator{watchdog};
  std::array<Model, inputs> models;
  Word variables = 0;
};

/// Every value that the unset bits allow.
std::vector<Word> completions(Bits bits) {
  std::vector<Word> all;
  for (Word guess = bits.unset;; guess = (guess - 1) & bits.unset) {
    all.push_back((bits.word & ~bits.unset) | guess);
    if (guess == 0) return all;
  }
}

/// An object, and what it should hold for each input.
class Twin {
public:
  Twin(Bench& bench, Word size, Contents::Initially initially)
      : bench_(&bench), size_(size), contents_(initially) {
    bytes_.fill(std::vector<Bits>(size, {0, initially == Contents::Initially::Unset ? 0xffU : 0}));
  }

  void write() {
    const unsigned size = bench_->random.among({1, 2, 4, 8});
    const Place place = randomPlace(size);
    const Bench::Known known = bench_->randomValue(8 * size);
    const Term guard = bench_->random.oneIn(3) ? bench_->variable(1) : bench_->terms.boolean(true);
    contents_.write(bench_->values, place.offset, known.value, guard);
    for (unsigned input = 0; input < Bench::inputs; ++input) {
      const auto [word, unset] = known.bits[input];
      for (unsigned byte = 0; byte < size && (guard->isTrue() || bench_->models[input][guard] != 0); ++byte)
        bytes_[input][place.at[input] + byte] = {word >> 8 * byte & 0xff, unset >> 8 * byte & 0xff};
    }
    written_.push_back(place.at[0]);
  }

  void copyFrom(const Twin& source) {
    const Word size = 1 + bench_->random.below(80);
    const Word to = nearWrites(size);
    const Word from = source.nearWrites(size);
    contents_.copy(bench_->values, to, source.contents_, from, size);
    for (unsigned input = 0; input < Bench::inputs; ++input)
      std::copy_n(&source.bytes_[input][from], size, &bytes_[input][to]);
    written_.push_back(to);
  }

  void mergeWith(const Twin& other) {
    const Term isMine = bench_->variable(1);
    contents_.merge(bench_->values, isMine, other.contents_);
    for (unsigned input = 0; input < Bench::inputs; ++input)
      if (bench_->models[input][isMine] == 0) bytes_[input] = other.bytes_[input];
    written_.insert(written_.end(), other.written_.begin(), other.written_.end());
  }

  void checkRead() const {
    const unsigned size = bench_->random.among({1, 2, 4, 8});
    const Place place = randomPlace(size);
    const Value value = contents_.read(bench_->values, place.offset, size, bench_->watchdog);
    for (unsigned input = 0; input < Bench::inputs; ++input) {
      Bits expected{};
      for (unsigned byte = size; byte-- > 0;) {
        const auto [word, unset] = bytes_[input][place.at[input] + byte];
        expected = {expected.word << 8 | word, expected.unset << 8 | unset};
      }
      const Bits found = bench_->evaluate(input, value);
      REQUIRE(found.unset == expected.unset);
      REQUIRE((found.word | found.unset) == (expected.word | expected.unset));
      REQUIRE((found.unset == 0 || contents_.mayHoldUnset()));
    }
  }

  void checkDifferences(const Twin& other) const {
    const auto stretches = contents_.differences(other.contents_);
    if (!stretches) return;
    for (Word at = 0; at < size_; ++at) {
      const Bits mine = bytes_[0][at];
      const Bits theirs = other.bytes_[0][at];
      if (mine.unset != theirs.unset || (mine.word | mine.unset) != (theirs.word | theirs.unset))
        REQUIRE(std::ranges::any_of(*stretches, [&](Range each) { return each.contains(at, wordWidth); }));
    }
  }

private:
  struct Place {
    Offset offset;
    std::array<Word, Bench::inputs> at;
  };

  Word nearWrites(Word size) const {
    Random& random = bench_->random;
    const Word near = written_.empty() || random.oneIn(4) ? random.below(size_) : random.among(written_);
    return std::min(near - std::min(near, random.below(8)), size_ - size);
  }

  /// A symbolic offset may range over a few places or over most of the object.
  Place randomPlace(unsigned size) const {
    Random& random = bench_->random;
    Terms& terms = bench_->terms;
    const Word target = nearWrites(size);
    const Word stride = random.among({1, 1, 3, 4, 8});
    const unsigned most = std::bit_width((size_ - size) / stride) - 1;
    const unsigned width = random.oneIn(5) ? most : 1 + random.below(3);
    const Word span = maskOf(width) * stride;
    const Word first = std::min(target, size_ - size - span);
    Place place{Offset::exactly(target)};
    place.at.fill(target);
    if (random.oneIn(2)) return place;

    const Term index = bench_->variable(width);
    bench_->models[0].set(index, (target - first) / stride);
    const Term offset =
        terms.add(terms.mul(terms.zext(index, 32), terms.constant(32, stride)), terms.constant(32, first));
    place.offset = {Value::of(offset), first, first + span};
    for (unsigned input = 0; input < Bench::inputs; ++input)
      place.at[input] = first + bench_->models[input][index] * stride;
    return place;
  }

  Bench* bench_;
  Word size_;
  Contents contents_;
  std::array<std::vector<Bits>, Bench::inputs> bytes_;
  std::vector<Word> written_;
};

using Map = std::map<Word, Word>;

Map entriesOf(const PersistentMap<Word>& map) {
  Map entries;
  map.forEach([&](Word key, Word value) { REQUIRE(entries.emplace(key, value).second); });
  return entries;
}

} // namespace

TEST_CASE("A persistent map and its copies behave as separate maps") {
  Random random(Catch::rngSeed());
  std::array<PersistentMap<Word>, 4> maps;
  std::array<Map, 4> expected;
  for (unsigned step = 0; step < 3000; ++step) {
    const Word one = random.below(maps.size());
    const Word other = random.below(maps.size());
    const Word low = random.below(3);
    const Word key = low + (random.below(4) << random.among({0, 4, 8, 60, 62}));
    if (random.oneIn(10)) {
      maps[one] = maps[other];
      expected[one] = expected[other];
    } else if (random.oneIn(2)) {
      maps[one].erase(key);
      expected[one].erase(key);
    } else {
      maps[one].edit(key) = expected[one][key] = step;
    }
    REQUIRE(entriesOf(maps[other]) == expected[other]);
    REQUIRE(maps[one].empty() == expected[one].empty());
    const Word* found = maps[one].find(key);
    REQUIRE((found ? *found == expected[one].at(key) : !expected[one].contains(key)));

    Map patched = expected[other];
    maps[one].forEachDifference(maps[other], [&](Word at, const Word* mine, const Word* theirs) {
      REQUIRE((theirs ? *theirs == expected[other].at(at) : !expected[other].contains(at)));
      patched.erase(at);
      if (mine) patched[at] = *mine;
    });
    REQUIRE(patched == expected[one]);
  }
}

TEST_CASE_METHOD(Bench, "A bit that counts as set is the same for all values of the operands' unset bits") {
  constexpr unsigned width = 4;
  using Operation = std::function<Value(const Value&, const Value&)>;
  std::vector<Operation> operations{
      [&](const Value& a, const Value&) { return values.bitNot(a); },
      [&](const Value& a, const Value&) { return values.isNonZero(a); },
      [&](const Value& a, const Value&) { return values.resize(a, 7, true); },
      [&](const Value& a, const Value&) { return values.resize(a, 7, false); },
      [&](const Value& a, const Value& b) { return values.extract(values.concat(a, b), 2, 5); },
      [&](const Value& a, const Value& b) { return values.select(values.extract(a, 3, 1), a, b); }};
  for (const Op op : {Op::And, Op::Or, Op::Xor, Op::Add, Op::Sub, Op::Mul, Op::UDiv, Op::SDiv, Op::URem,
                      Op::SRem, Op::Shl, Op::LShr, Op::AShr, Op::Eq, Op::Ult, Op::Slt})
    operations.emplace_back([&, op](const Value& a, const Value& b) { return values.binary(op, a, b); });

  for (unsigned round = 0; round < 4000; ++round) {
    const std::size_t which = round % operations.size();
    const Known a = randomValue(width);
    const Known b = randomValue(width);
    const Bits result = evaluate(0, operations[which](a.value, b.value));
    Word varies = 0;
    for (const Word x : completions(a.bits[0]))
      for (const Word y : completions(b.bits[0]))
        varies |= operations[which](Value::of(width, x), Value::of(width, y)).word ^ result.word;
    CAPTURE(which, a.bits[0].word, a.bits[0].unset, b.bits[0].word, b.bits[0].unset);
    REQUIRE((varies & ~result.unset) == 0);
    if ((a.bits[0].unset | b.bits[0].unset) == 0) REQUIRE(result.unset == 0);
  }
}

TEST_CASE_METHOD(Bench, "Contents behave as an array of bytes, for every input") {
  // The larger object takes long reads and the log of writes.
  const Word size = GENERATE(150, 9000);
  for (unsigned round = 0; round < (size < 1000 ? 60 : 12); ++round) {
    Twin mine(*this, size, random.among({Contents::Initially::Unset, Contents::Initially::Zero}));
    Twin other = mine;
    for (unsigned step = 0; step < 20; ++step) {
      switch (random.below(8)) {
      case 0: other = mine; break;
      case 1: mine.copyFrom(other); break;
      case 2: mine.mergeWith(other); break;
      case 3: std::swap(mine, other); break;
      default: mine.write(); break;
      }
      for (unsigned read = 0; read < 3; ++read) mine.checkRead();
      other.checkRead();
      mine.checkDifferences(other);
    }
  }
}
