#include "pipeline/mapping/control_view.hpp"

#include "core/actions/binding_controls.hpp"

#include <cmath>
#include <optional>
#include <utility>

namespace inputd {
namespace {

/// The keys behind an either-side modifier, or the control itself twice.
std::array<Control, 2> sides_of(Control control) {
    const auto& sides = traits_of(control).parts;
    return sides[0] != Control::None && shape_of(control) == ControlShape::Digital
               ? std::array{sides[0], sides[1]}
               : std::array{control, control};
}

} // namespace

bool ControlView::set(Control control, float value, bool may_be_down) {
    const std::size_t index = index_of(control);
    const bool was_down = down_[index];
    const bool is_down = may_be_down && counts_as_down(value, was_down);
    down_[index] = is_down;
    return std::exchange(values_[index], value) != value || is_down != was_down;
}

void ControlView::set_gate(const DeviceState& device, Gate gate,
                           std::vector<ChangedControl>& touched) {
    std::erase_if(devices_, [&](const Seen& seen) { return seen.device == &device; });
    if (gate != Gate::Closed) {
        devices_.push_back({&device, gate});
    }
    for (std::size_t index = 0; index < control_count; ++index) {
        const auto control = static_cast<Control>(index);
        if (device.value(control) != 0 || device.reported(control)) {
            update(device, control, device.value(control), touched);
        }
    }
}

bool ControlView::is_typed_to_desktop(const Seen& on, Control control) const {
    if (on.gate.of(control) != GateLevel::HotKey || neither_types_nor_edits(control)) {
        return false;
    }
    bool any_other_keyboard = false;
    for (const Seen& seen : devices_) {
        if (seen.gate.keys != GateLevel::HotKey) {
            any_other_keyboard = any_other_keyboard || seen.device->is_keyboard();
        } else if (std::ranges::any_of(keys_that_stop_typing,
                                       [&](Control key) { return seen.device->down(key); })) {
            return false;
        }
    }
    return any_other_keyboard;
}

void ControlView::update(const DeviceState& device, Control control, float value,
                         std::vector<ChangedControl>& touched) {
    const ControlShape shape = shape_of(control);
    float greatest = 0;
    // A trigger that one device has let go is not kept down by another that is half pulled.
    bool may_be_down = shape != ControlShape::Analog;
    for (const Seen& seen : devices_) {
        const float own = seen.device == &device ? value : seen.device->value(control);
        if ((own != 0 || !may_be_down) && passes(seen.gate, level_, control) &&
            !(level_ == GateLevel::HotKey && is_typed_to_desktop(seen, control))) {
            greatest = std::abs(own) > std::abs(greatest) ? own : greatest;
            may_be_down = may_be_down || seen.device->down(control);
        }
    }
    if (role_of(control) == ControlRole::Place) {
        greatest = stick(control, control).x;
    }
    // A stick is chosen by both its axes, and a range may run backwards: the lesser can matter.
    if (set(control, greatest, may_be_down) || has_travel(control)) {
        touched.push_back({control, {control, device.id()}});
    }
    if (const Control either = either_side(control); either != Control::None) {
        const auto [left, right] = sides_of(either);
        if (set(either, std::max(values_[index_of(left)], values_[index_of(right)]))) {
            touched.push_back({either, {control, device.id()}});
        }
    }
}

Vec2 ControlView::stick(Control x, Control y) const {
    const auto squared = [](Vec2 level) { return level.x * level.x + level.y * level.y; };
    const bool is_place = role_of(x) == ControlRole::Place;
    Vec2 furthest;
    std::optional<Time> latest;
    for (const Seen& seen : devices_) {
        const Vec2 own{seen.device->value(x), seen.device->value(y)};
        if (passes(seen.gate, level_, x) &&
            (is_place ? seen.device->placed() > latest : squared(own) > squared(furthest))) {
            furthest = own;
            latest = seen.device->placed();
        }
    }
    return furthest;
}

float ControlView::along(Control control, Travel travel) const {
    float furthest = 0;
    for (const Seen& seen : devices_) {
        if (seen.device->reported(control) && passes(seen.gate, level_, control)) {
            furthest = std::max(furthest, (seen.device->value(control) - travel.rest) /
                                              (travel.full - travel.rest));
        }
    }
    return std::min(furthest, 1.0F);
}

Time ControlView::pressed_at(Control control) const {
    // A key that one report pressed and released has no holder.
    std::pair held_and_time{false, Time::min()};
    for (const Seen& seen : devices_) {
        for (const Control side : sides_of(control)) {
            if (passes(seen.gate, level_, side)) {
                held_and_time = std::max(held_and_time, std::pair(seen.device->value(side) != 0,
                                                                  seen.device->pressed_at(side)));
            }
        }
    }
    return held_and_time.second;
}

Origin ControlView::holder(Control control) const {
    for (const Seen& seen : devices_) {
        for (const Control side : sides_of(control)) {
            if (seen.device->value(side) != 0 && passes(seen.gate, level_, side)) {
                return {side, seen.device->id()};
            }
        }
    }
    return {control};
}

} // namespace inputd
