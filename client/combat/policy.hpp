#pragma once

#include <inputd/action_map.hpp>
#include <inputd/buffer_policy.hpp>

#include <string_view>

/// In each check, `owner` names the clip, window or state for the message.
namespace inputd::detail {

/// The tag's command or its nearest parent's, or null.
[[nodiscard]] const Policy::Command* find_command(const Policy& policy, std::string_view tag);

/// Throws Error for a tag with no command, or a sequence that can never match.
void check_policy(const Policy& policy, std::string_view owner);

/// Throws Error for an action that is not a button of the map.
void check_policy_actions(const Policy& policy, const ActionMap& actions, std::string_view owner);

} // namespace inputd::detail
