#include "client/manager/binding_store.hpp"

#include "client/state/action_slots.hpp"
#include "core/text.hpp"

namespace inputd::detail {
namespace {

/// The action with other bindings. It keeps its kind, even with none. Throws Error if they do not
/// fit.
Action rebound(std::string_view name, const Action& action, std::vector<Binding> bindings) {
    Action result{action.name, std::move(bindings), check_action(name, action, {})};
    static_cast<void>(check_action(name, result, {}));
    return result;
}

} // namespace

const Action& require_action(const ActionMap& actions, ActionRef action) {
    if (const Action* found = actions.find(action)) {
        return *found;
    }
    std::vector<std::string> known;
    for (const Map& map : actions.maps) {
        for (const Action& other : map.actions) {
            known.push_back(map.name + '/' + other.name);
        }
    }
    throw_unknown_action(action.name(), known);
}

void BindingStore::set(ActionRef action, std::vector<Binding> bindings) {
    const Action& original = require_action(defaults, action);
    std::string name(action.name());
    if (bindings == original.bindings) {
        changes.erase(name); // So that it follows the game's later defaults again.
    } else {
        changes[std::move(name)] = rebound(action.name(), original, std::move(bindings)).bindings;
    }
}

ActionTable BindingStore::merge(std::vector<std::string>& warnings) const {
    ActionMap merged = defaults;
    for (const auto& [name, bindings] : changes) {
        Action* action = merged.find(name);
        if (action == nullptr) {
            warnings.push_back("the saved change for " + quote(name) +
                               " is kept but not used: there is no such action");
            continue;
        }
        try {
            *action = rebound(name, *action, bindings);
        } catch (const Error& error) {
            warnings.push_back(std::string("a saved change is kept but not used: ") + error.what());
        }
    }
    return ActionTable(std::move(merged));
}

} // namespace inputd::detail
