#include "core/controls.hpp"

#include <linux/input-event-codes.h>

namespace inputd {
namespace {

constexpr bool within(Control control, Control first, Control last) {
    return control >= first && control <= last;
}

constexpr bool within_codes(Control control, std::size_t first, std::size_t last) {
    return index_of(control) >= first && index_of(control) <= last;
}

static_assert(index_of(Control::GamepadDpad) < control_count);
static_assert(index_of(abs_axis(0)) > KEY_MAX && abs_negative(ABS_MAX) < Control::Shift);

} // namespace

ControlShape shape_of(Control control) {
    using enum Control;
    if (within_codes(control, 1, KEY_MAX) || within(control, Shift, Super) ||
        within(control, GamepadSouth, GamepadDpadRight)) {
        return ControlShape::Digital;
    }
    if (within(control, MouseWheelUp, MouseWheelRight)) {
        return ControlShape::Notch;
    }
    if (within(control, GamepadLeftTrigger, GamepadRightTrigger) ||
        within(control, GamepadLeftStickUp, GamepadRightStickRight) ||
        within(control, abs_positive(0), abs_negative(ABS_MAX))) {
        return ControlShape::Analog;
    }
    if (within(control, GamepadLeftStickX, GamepadRightStickY) ||
        within(control, abs_axis(0), abs_axis(ABS_MAX))) {
        return ControlShape::Absolute1D;
    }
    if (within(control, GamepadLeftStick, GamepadDpad)) {
        return ControlShape::Absolute2D;
    }
    if (control == MouseDelta || control == MouseScroll) {
        return ControlShape::Relative2D;
    }
    return within(control, MouseDeltaX, MouseWheelX) ? ControlShape::Relative1D
                                                     : ControlShape::Invalid;
}

Control either_side(Control control) {
    switch (control) {
    case Control::LeftShift:
    case Control::RightShift:
        return Control::Shift;
    case Control::LeftCtrl:
    case Control::RightCtrl:
        return Control::Ctrl;
    case Control::LeftAlt:
    case Control::RightAlt:
        return Control::Alt;
    case Control::LeftSuper:
    case Control::RightSuper:
        return Control::Super;
    default:
        return Control::None;
    }
}

DeviceKind device_kind_of(Control control) {
    if (within_codes(control, BTN_MOUSE, BTN_JOYSTICK - 1) ||
        within(control, Control::MouseDelta, Control::MouseWheelRight)) {
        return DeviceKind::Mouse;
    }
    if (control >= Control::GamepadSouth) {
        return DeviceKind::Gamepad;
    }
    if (within_codes(control, BTN_MISC, KEY_OK - 1) ||
        within_codes(control, BTN_DPAD_UP, BTN_DPAD_RIGHT) ||
        within_codes(control, BTN_TRIGGER_HAPPY, index_of(abs_negative(ABS_MAX)))) {
        return DeviceKind::Joystick;
    }
    return DeviceKind::Keyboard;
}

} // namespace inputd
