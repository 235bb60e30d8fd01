#pragma once

#include "client/files/unity_calls.hpp"

#include <inputd/action_map.hpp>

/// Unity's interactions and processors as options of a binding. Each returns false, and changes
/// nothing, if it has no counterpart for that binding.
namespace inputd::unity {

[[nodiscard]] bool apply_interaction(const Call& call, Binding& binding);

/// Processors run in the order written and our options in a fixed one, so each is folded into
/// those before it.
[[nodiscard]] bool apply_processor(const Call& call, ActionKind kind, Binding& binding);

} // namespace inputd::unity
