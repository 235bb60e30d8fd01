#pragma once

#include <inputd/binding.hpp>

namespace inputd {

/// Calls visit(name, member) for each option of a binding's table in a file, apart from `bind`.
/// The reader and the writer share this list, so they cannot drift apart.
void for_each_option(auto& binding, const auto& visit) {
    visit("modifiers", binding.modifiers);
    visit("up", binding.up);
    visit("down", binding.down);
    visit("left", binding.left);
    visit("right", binding.right);
    visit("negative", binding.negative);
    visit("positive", binding.positive);
    visit("mode", binding.mode);
    visit("opposites", binding.opposites);
    visit("hold_ms", binding.hold);
    visit("tap_ms", binding.tap);
    visit("slow_tap_ms", binding.slow_tap);
    visit("taps", binding.taps);
    visit("gap_ms", binding.gap);
    visit("resume_held", binding.resume_held);
    visit("suppress", binding.suppress);
    visit("deadzone", binding.deadzone);
    visit("normalize", binding.normalize);
    visit("scale", binding.scale);
    visit("invert_x", binding.invert_x);
    visit("invert_y", binding.invert_y);
    visit("clamp", binding.clamp);
}

} // namespace inputd
