#pragma once

#include "client/files/rebinds_file.hpp"
#include "core/action_table.hpp"

#include <string>
#include <vector>

namespace inputd::detail {

/// The game's defaults, and the player's changes over them. A value: change a copy, and keep it
/// once merge() has accepted it.
struct BindingStore {
    ActionMap defaults;
    Rebinds changes;

    /// Throws Error for an action that the defaults lack, or bindings that do not fit it.
    void set(ActionRef action, std::vector<Binding> bindings);

    /// The map in force. A change that does not fit is left out of it, with a warning.
    /// Throws Error if the defaults are wrong or the whole is past a limit.
    [[nodiscard]] ActionTable merge(std::vector<std::string>& warnings) const;
};

/// Throws Error, with the nearest name, if the map lacks the action.
const Action& require_action(const ActionMap& actions, ActionRef action);

} // namespace inputd::detail
