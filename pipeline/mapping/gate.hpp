#pragma once

#include "core/controls/controls.hpp"

#include <inputd/binding.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace inputd {

/// How far a gate must be open for a binding to hear a control.
enum class GateLevel : std::uint8_t {
    None,       ///< A gate that is open this far lets nothing through.
    HotKey,     ///< A background action's binding that cannot show what is typed.
    Background, ///< Any other binding of a background action.
    Foreground, ///< All other bindings, raw keys and text.
};

/// While one of these is down, no key types. The right Alt is AltGr on many layouts, so it does.
inline constexpr std::array keys_that_stop_typing{Control::LeftCtrl, Control::RightCtrl,
                                                  Control::LeftAlt, Control::LeftSuper,
                                                  Control::RightSuper};

[[nodiscard]] bool neither_types_nor_edits(Control control);

/// `background` names the background actions.
[[nodiscard]] GateLevel gate_level_of(const Binding& binding, const std::string& action,
                                      std::span<const std::string> background);

/// One value for each class of control that can be shut off by itself.
template <class Value>
struct ByControlClass {
    Value pads{};   ///< Gamepads' and joysticks' controls, and switches.
    Value keys{};   ///< A keyboard's keys, and a pointer's motion.
    Value clicks{}; ///< A pointer's buttons and wheels.

    [[nodiscard]] Value of(Control control) const {
        const ControlTraits& traits = traits_of(control);
        if (traits.device == DeviceKind::Gamepad || traits.device == DeviceKind::Joystick) {
            return pads;
        }
        return traits.role == ControlRole::Click ? clicks : keys;
    }
    friend constexpr bool operator==(const ByControlClass&, const ByControlClass&) = default;
};

/// How much of one device one client sees. `clicks` is never above `keys`.
struct alignas(4) Gate : ByControlClass<GateLevel> {
    static const Gate Closed;
    static const Gate Open;
};

inline constexpr Gate Gate::Closed{};
inline constexpr Gate Gate::Open{
    {GateLevel::Foreground, GateLevel::Foreground, GateLevel::Foreground}};

[[nodiscard]] inline bool passes(Gate gate, GateLevel level, Control control) {
    return (gate.clicks >= level && gate.pads >= level) || gate.of(control) >= level;
}

/// What both gates let through.
[[nodiscard]] inline Gate narrower(Gate a, Gate b) {
    return {{std::min(a.pads, b.pads), std::min(a.keys, b.keys), std::min(a.clicks, b.clicks)}};
}

} // namespace inputd
