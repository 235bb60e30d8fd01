#pragma once

#include <inputd/control.hpp>
#include <inputd/device.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace inputd {

/// Every Control's value is below this, so a table can be indexed by it.
inline constexpr std::size_t control_count = 0x400;

constexpr std::size_t index_of(Control control) { return static_cast<std::size_t>(control); }

/// A joystick's axis by its ABS_ code, -1 to 1 with evdev's own sign; and its halves, 0 to 1.
constexpr Control abs_axis(unsigned code) { return static_cast<Control>(0x300 + code); }
constexpr Control abs_positive(unsigned code) { return static_cast<Control>(0x340 + code); }
constexpr Control abs_negative(unsigned code) { return static_cast<Control>(0x380 + code); }

enum class ControlShape : std::uint8_t {
    Invalid,
    Digital,    ///< Keys and buttons, the either-side modifiers included.
    Notch,      ///< Mouse.WheelUp and its kin.
    Analog,     ///< 0 to 1: triggers, stick directions, half axes. A button unless in a composite.
    Absolute1D, ///< -1 to 1.
    Absolute2D,
    Relative1D,
    Relative2D,
};

[[nodiscard]] ControlShape shape_of(Control control);

/// Shift for LeftShift and RightShift, and so on; None for any other control.
[[nodiscard]] Control either_side(Control control);

/// The kind of device that has this control: Keyboard, Mouse, Gamepad or Joystick.
[[nodiscard]] DeviceKind device_kind_of(Control control);

/// As parse_control(), but None for a name that is not known.
[[nodiscard]] Control find_control(std::string_view name);

/// Every control that has a name, in the order in which `inputctl keys` lists them.
[[nodiscard]] std::vector<Control> named_controls();

} // namespace inputd
