// For short lists whose order is shown, such as a report's notes.
#pragma once

#include <algorithm>
#include <vector>

namespace summbv {

template <class Item>
void addOnce(std::vector<Item>& items, std::type_identity_t<Item> item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

} // namespace summbv
