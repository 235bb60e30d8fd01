#pragma once

#include "core/action_table.hpp"

#include <inputd/direction.hpp>

#include <optional>
#include <string>
#include <vector>

/// What a player's choice of key means for a map. `part` is as in PromptOptions.
namespace inputd::detail {

/// Throws Error unless a button has no part and an axis has one of the four.
void check_part(std::string_view name, const Action& action, std::optional<Direction> part);

[[nodiscard]] std::vector<std::string> find_conflicts(const ActionTable& table,
                                                      std::string_view action,
                                                      const Binding& choice,
                                                      std::optional<Direction> part);

/// The action's bindings, with the choice in its place.
[[nodiscard]] std::vector<Binding> with_choice(const Action& action, const Binding& choice,
                                               std::optional<Direction> part);

} // namespace inputd::detail
