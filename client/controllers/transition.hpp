#pragma once

#include "client/state/action_slots.hpp"

#include <inputd/events.hpp>

namespace inputd::detail {

/// An action went down or up.
struct Transition {
    SlotId slot = 0;
    ButtonEvent event{};
};

} // namespace inputd::detail
