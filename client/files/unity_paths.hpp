#pragma once

#include <inputd/binding.hpp>

#include <string_view>
#include <vector>

namespace inputd::unity {

/// The bindings that a control path such as "<Gamepad>/buttonSouth" or "*/{Submit}" stands for.
/// None if it has no counterpart.
[[nodiscard]] std::vector<Binding> resolve_path(std::string_view path);

} // namespace inputd::unity
