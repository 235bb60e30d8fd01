#include "pipeline/mapping/binding_value.hpp"

#include "core/actions/binding_controls.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace inputd {
namespace {

/// In double, so that a count of motion is exact.
struct Pair {
    double x = 0;
    double y = 0;

    [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }
    [[nodiscard]] Pair with_length(double wanted) const {
        const double now = length();
        return now == 0 ? Pair{} : Pair{x / now * wanted, y / now * wanted};
    }
};

double rescaled(double magnitude, Range zone) {
    return std::clamp((magnitude - zone.min) / (zone.max - zone.min), 0.0, 1.0);
}

bool on_a_stick(Control control) { return role_of(control) == ControlRole::Stick; }

bool is_two_way(const Binding& binding) {
    return !binding.negative.empty() || !binding.positive.empty();
}

bool is_one_dimensional(const Binding& binding) {
    const ControlShape shape = shape_of(binding.control);
    return is_two_way(binding) || shape == ControlShape::Absolute1D ||
           shape == ControlShape::Relative1D;
}

Pair processed(const Binding& binding, Pair value) {
    if (binding.normalize) {
        value = value.with_length(1);
    }
    // One dimension lives in x, also that of a wheel or of a stick's y.
    const bool invert_x = binding.invert_x || (binding.invert_y && is_one_dimensional(binding));
    value.x *= invert_x ? -binding.scale.x : binding.scale.x;
    value.y *= binding.invert_y ? -binding.scale.y : binding.scale.y;
    if (binding.clamp) {
        value.x = std::clamp<double>(value.x, binding.clamp->min, binding.clamp->max);
        value.y = std::clamp<double>(value.y, binding.clamp->min, binding.clamp->max);
    }
    return value;
}

/// One side of a composite.
struct Side {
    double value = 0;
    Time since = Time::min();
};

bool goes_by_time(std::optional<Opposites> rule) { return rule >= Opposites::LastWins; }

double opposed(Side negative, Side positive, Opposites rule) {
    if (negative.value == 0 || positive.value == 0 || rule == Opposites::Cancel) {
        return positive.value - negative.value;
    }
    if (goes_by_time(rule) && negative.since != positive.since) {
        const bool last = rule == Opposites::LastWins;
        return (positive.since > negative.since) == last ? positive.value : -negative.value;
    }
    return rule == Opposites::PositiveWins   ? positive.value
           : rule == Opposites::NegativeWins ? -negative.value
                                             : 0;
}

/// A composite's vector, with side(controls) for each of its parts.
Pair composed(const Binding& binding, const auto& side) {
    if (is_two_way(binding)) {
        return {opposed(side(binding.negative), side(binding.positive), binding.opposites)};
    }
    return {opposed(side(binding.left), side(binding.right), binding.opposites),
            opposed(side(binding.down), side(binding.up),
                    binding.opposites_y.value_or(binding.opposites))};
}

float ranged_value(const Binding& binding, const ControlView& view, Control control) {
    const float plain = view.value(control);
    return binding.range && has_travel(control) ? view.along(control, *binding.range) : plain;
}

double part_value(const Binding& binding, const ControlView& view, Control control, bool analog) {
    if (!analog) {
        const bool down = binding.range
                              ? counts_as_down(ranged_value(binding, view, control), false)
                              : view.down(control);
        return down ? 1 : 0;
    }
    const double value = ranged_value(binding, view, control);
    return on_a_stick(control) && !binding.deadzone ? rescaled(value, stick_deadzone) : value;
}

Pair composite_level(const Binding& binding, const ControlView& view) {
    const bool analog = is_two_way(binding) || binding.mode == CompositeMode::Analog;
    const bool timed = goes_by_time(binding.opposites) || goes_by_time(binding.opposites_y);
    const Pair value = composed(binding, [&](const std::vector<Control>& controls) {
        Side side;
        for (const Control control : controls) {
            const double own = part_value(binding, view, control, analog);
            if (own > 0 && shape_of(control) != ControlShape::Notch) {
                side.value = std::max(side.value, own);
                side.since = timed ? std::max(side.since, view.pressed_at(control)) : side.since;
            }
        }
        return side;
    });
    return !analog && binding.mode == CompositeMode::Normalized ? value.with_length(1) : value;
}

Pair control_level(const Binding& binding, const ControlView& view) {
    using enum Control;
    const Control control = binding.control;
    if (control != GamepadDpad && shape_of(control) == ControlShape::Absolute2D) {
        const auto& axes = traits_of(control).parts;
        const Vec2 stick = view.stick(axes[0], axes[1]);
        return {stick.x, stick.y};
    }
    if (control == GamepadDpad) {
        return Pair{view.value(GamepadDpadRight) - view.value(GamepadDpadLeft),
                    view.value(GamepadDpadUp) - view.value(GamepadDpadDown)}
            .with_length(1);
    }
    return {ranged_value(binding, view, control)};
}

/// When the latest of these that are held went down.
Time latest_press(const ControlView& view, std::span<const Control> one,
                  std::span<const Control> other) {
    Time latest = Time::min();
    for (const auto controls : {one, other}) {
        for (const Control control : controls) {
            latest = view.down(control) ? std::max(latest, view.pressed_at(control)) : latest;
        }
    }
    return latest;
}

/// Keeps one of the two components. `before` is the level that the binding had.
Pair without_diagonal(const Binding& binding, const ControlView& view, Pair value, Vec2 before) {
    constexpr double lead_to_switch = 1.2; // 5 degrees past the diagonal.
    const double x = std::abs(value.x);
    const double y = std::abs(value.y);
    bool vertical = before.y != 0   ? y * lead_to_switch >= x
                    : before.x != 0 ? y > x * lead_to_switch
                                    : y > x;
    if (x == y) {
        const std::span<const Control> dpad = traits_of(Control::GamepadDpad).parts;
        const bool on_dpad = binding.control == Control::GamepadDpad;
        const Time across = on_dpad ? latest_press(view, dpad.first(2), {})
                                    : latest_press(view, binding.left, binding.right);
        const Time along = on_dpad ? latest_press(view, dpad.last(2), {})
                                   : latest_press(view, binding.down, binding.up);
        vertical = along != across ? along > across : vertical;
    }
    return (vertical ? Pair{0, value.y} : Pair{value.x, 0})
        .with_length(std::min(value.length(), 1.0));
}

/// A control's share of a motion. A notch is how far the wheel went its way.
Pair relative_value(Control control, const ControlMotion& motion) {
    if (control == motion.control) {
        return {motion.x, motion.y};
    }
    const ControlTraits& traits = traits_of(control);
    if (traits.whole == Control::None) {
        return {};
    }
    const Pair whole = relative_value(traits.whole, motion);
    const bool first = traits_of(traits.whole).parts[0] == control;
    if (traits.shape == ControlShape::Notch) {
        return {std::max(first ? -whole.x : whole.x, 0.0)};
    }
    return {first ? whole.x : whole.y};
}

std::int64_t to_motion_units(double value) {
    constexpr double largest = 0x1p62;
    return std::llrint(std::clamp(value * AxisValue::motion_unit, -largest, largest));
}

void add_inputs(Control control, std::vector<Control>& inputs) {
    if (is_relative(control)) {
        inputs.push_back(outermost(control));
    } else if (shape_of(control) == ControlShape::Absolute2D) {
        for (const Control part : traits_of(control).parts) {
            add_inputs(part, inputs);
        }
    } else if (control != Control::None) {
        inputs.push_back(control);
    }
}

} // namespace

float button_value(const Binding& binding, const ControlView& view) {
    const float value = ranged_value(binding, view, binding.control);
    return binding.deadzone ? static_cast<float>(rescaled(value, *binding.deadzone)) : value;
}

bool came_together(const Binding& binding, const ControlView& view) {
    Time first = view.pressed_at(binding.control);
    Time last = first;
    for (const Control modifier : binding.modifiers) {
        first = std::min(first, view.pressed_at(modifier));
        last = std::max(last, view.pressed_at(modifier));
    }
    return !binding.within || first >= last - *binding.within;
}

Vec2 axis_level(const Binding& binding, const ControlView& view, const Vec2& before) {
    if (!view.all_down(binding.modifiers)) {
        return {};
    }
    Pair value = binding.control == Control::None ? composite_level(binding, view)
                                                  : control_level(binding, view);
    if (binding.deadzone || on_a_stick(binding.control)) {
        value =
            value.with_length(rescaled(value.length(), binding.deadzone.value_or(stick_deadzone)));
    }
    if (value.x == 0 && value.y == 0) {
        return {}; // At rest is zero, whatever the clamp.
    }
    if (!binding.diagonals) {
        value = without_diagonal(binding, view, value, before);
    }
    if (binding.curve) {
        value = value.with_length(std::pow(value.length(), static_cast<double>(*binding.curve)));
    }
    value = processed(binding, value);
    // Adding zero turns -0 into 0.
    return {static_cast<float>(value.x) + 0.0F,
            is_one_dimensional(binding) ? 0 : static_cast<float>(value.y) + 0.0F};
}

Total axis_motion(const Binding& binding, const ControlMotion& motion) {
    Pair value;
    if (binding.control != Control::None) {
        value = relative_value(binding.control, motion);
    } else {
        value = composed(binding, [&](const std::vector<Control>& controls) {
            double furthest = 0;
            for (const Control control : controls) {
                furthest = std::max(furthest, relative_value(control, motion).x);
            }
            return Side{furthest};
        });
    }
    if (value.x == 0 && value.y == 0) {
        return {};
    }
    value = processed(binding, value);
    return {to_motion_units(value.x),
            binding.clamp && is_one_dimensional(binding) ? 0 : to_motion_units(value.y)};
}

std::vector<Control> axis_inputs(const Binding& binding) {
    std::vector<Control> inputs = binding.modifiers;
    for (const Control control : driving_controls(binding)) {
        add_inputs(control, inputs);
    }
    return inputs;
}

} // namespace inputd
