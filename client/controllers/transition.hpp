#pragma once

#include "client/state/action_slots.hpp"

#include <inputd/events.hpp>

namespace inputd::detail {

/// An action went down or up.
struct Transition {
    SlotId slot = 0;
    ButtonEvent event{};
    Duration lead{}; ///< As in ButtonEdge.

    /// Whether this is a hold or a tap whose key was already down at `moment`.
    [[nodiscard]] bool began_by(Time moment) const {
        return lead > Duration(0) && event.time - lead <= moment;
    }
};

} // namespace inputd::detail
