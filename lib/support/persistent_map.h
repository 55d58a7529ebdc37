// A map whose copies cost nothing, and whose differences from a copy cost only what changed.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace summbv {

/// A trie on the key's digits, lowest first, that ends in a leaf as soon as a key stands alone.
template <class Value>
class PersistentMap {
public:
  using Key = std::uint64_t;

  PersistentMap() = default;
  PersistentMap(const PersistentMap& other) : root_(retain(other.root_)) {}
  PersistentMap(PersistentMap&& other) noexcept : root_(std::exchange(other.root_, nullptr)) {}
  PersistentMap& operator=(PersistentMap other) noexcept {
    std::swap(root_, other.root_);
    return *this;
  }
  ~PersistentMap() { release(root_); }

  bool empty() const { return root_ == nullptr; }
  /// The same for two maps only if neither has changed since one was copied from the other.
  const void* identity() const { return root_; }

  const Value* find(Key key) const {
    const Node* node = root_;
    for (Key digits = key; node && !node->isLeaf; digits >>= digitBits)
      node = branch(node)->children[digits % fanOut];
    return node && leaf(node)->key == key ? &leaf(node)->value : nullptr;
  }

  /// The value for writing, made if it is absent.
  Value& edit(Key key) {
    Node** slot = &root_;
    for (unsigned shift = 0;; shift += digitBits) {
      if (!*slot) *slot = new Leaf{{1, true}, key, Value()};
      if ((*slot)->isLeaf && leaf(*slot)->key != key) {
        auto* fork = new Branch{{1, false}, {}};
        fork->children[(leaf(*slot)->key >> shift) % fanOut] = *slot;
        *slot = fork;
      }
      own(*slot);
      if ((*slot)->isLeaf) return static_cast<Leaf*>(*slot)->value;
      slot = &static_cast<Branch*>(*slot)->children[(key >> shift) % fanOut];
    }
  }

  void erase(Key key) {
    if (find(key)) erase(root_, key);
  }

  /// Calls `visit(key, value)`, in an order that depends on the keys alone.
  template <class Visit>
  void forEach(Visit&& visit) const {
    forEachDifference(PersistentMap(),
                      [&](Key key, const Value* value, const Value*) { visit(key, *value); });
  }

  /// Calls `visit(key, mine, theirs)` for each entry that the two do not share. Either may be null.
  template <class Visit>
  void forEachDifference(const PersistentMap& other, Visit&& visit) const {
    compare(root_, other.root_, 0, visit);
  }

private:
  static constexpr unsigned digitBits = 4;
  static constexpr unsigned fanOut = 1U << digitBits;

  struct Node {
    std::uint32_t owners;
    bool isLeaf;
  };
  struct Leaf : Node {
    Key key;
    Value value;
  };
  struct Branch : Node {
    std::array<Node*, fanOut> children;
  };

  static const Leaf* leaf(const Node* node) { return static_cast<const Leaf*>(node); }
  static const Branch* branch(const Node* node) { return static_cast<const Branch*>(node); }

  static Node* retain(Node* node) {
    if (node) ++node->owners;
    return node;
  }

  static void release(Node* node) {
    if (!node || --node->owners != 0) return;
    if (node->isLeaf) {
      delete leaf(node);
      return;
    }
    for (Node* child : branch(node)->children) release(child);
    delete branch(node);
  }

  static void own(Node*& node) {
    if (node->owners == 1) return;
    Node* shared = node;
    if (shared->isLeaf) {
      node = new Leaf(*leaf(shared));
    } else {
      node = new Branch(*branch(shared));
      for (Node* child : branch(node)->children) retain(child);
    }
    node->owners = 1;
    --shared->owners;
  }

  static void erase(Node*& node, Key digits) {
    if (!node->isLeaf) {
      own(node);
      auto& children = static_cast<Branch*>(node)->children;
      erase(children[digits % fanOut], digits >> digitBits);
      for (const Node* child : children)
        if (child) return;
    }
    release(std::exchange(node, nullptr));
  }

  static const Node* childOf(const Node* node, unsigned shift, unsigned digit) {
    if (!node) return nullptr;
    if (!node->isLeaf) return branch(node)->children[digit];
    return (leaf(node)->key >> shift) % fanOut == digit ? node : nullptr;
  }

  template <class Visit>
  static void compare(const Node* mine, const Node* theirs, unsigned shift, Visit& visit) {
    if (mine == theirs) return;
    const bool leaves = (!mine || mine->isLeaf) && (!theirs || theirs->isLeaf);
    if (leaves && (!mine || !theirs || leaf(mine)->key == leaf(theirs)->key)) {
      visit(leaf(mine ? mine : theirs)->key, mine ? &leaf(mine)->value : nullptr,
            theirs ? &leaf(theirs)->value : nullptr);
      return;
    }
    for (unsigned digit = 0; digit < fanOut; ++digit)
      compare(childOf(mine, shift, digit), childOf(theirs, shift, digit), shift + digitBits, visit);
  }

  Node* root_ = nullptr;
};

/// Converts maps one after another. Each result shares with the one before it what their originals share.
template <class Value>
class MapCopier {
public:
  template <class ConvertKey, class Convert>
  PersistentMap<Value> operator()(const PersistentMap<Value>& map, ConvertKey&& keyFor, Convert&& valueFor) {
    map.forEachDifference(original_, [&](std::uint64_t key, const Value* value, const Value*) {
      if (value)
        copy_.edit(keyFor(key)) = valueFor(key, *value);
      else
        copy_.erase(keyFor(key));
    });
    original_ = map;
    return copy_;
  }

private:
  PersistentMap<Value> original_;
  PersistentMap<Value> copy_;
};

} // namespace summbv
