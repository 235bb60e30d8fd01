#include "client/sources/frame_merger.hpp"

#include "client/sources/frame_state.hpp"
#include "pipeline/mapping/axis_mapper.hpp"

#include <algorithm>
#include <utility>

namespace inputd::detail {
namespace {

auto same_binding_as(const ButtonEdge& edge) {
    return [&edge](const ButtonEdge& held) {
        return held.button == edge.button && held.binding == edge.binding;
    };
}

bool holds(const InputFrame& state, const ButtonEdge& edge) {
    return std::any_of(state.edges.begin(), state.edges.end(), same_binding_as(edge));
}

const DeviceInfo* find_device(const InputFrame& state, DeviceId id) {
    const auto found = std::find_if(state.devices.begin(), state.devices.end(),
                                    [&](const DeviceChange& one) { return one.device.id == id; });
    return found != state.devices.end() ? &found->device : nullptr;
}

/// Totals wrap.
Total difference(Total to, Total from) {
    const auto minus = [](std::int64_t a, std::int64_t b) {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) -
                                         static_cast<std::uint64_t>(b));
    };
    return {minus(to.x, from.x), minus(to.y, from.y)};
}

AxisValue axis_in(const InputFrame& frame, std::size_t index) {
    return index < frame.axes.size() ? frame.axes[index] : AxisValue{};
}

void append(auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); }

} // namespace

void FrameMerger::add_map(Epoch first, std::shared_ptr<const ActionTable> table) {
    if (maps_.empty() || maps_.back().table != table) {
        maps_.push_back({first, std::move(table)});
    }
    // A daemon that has gone comes back with the newest. One that is this far behind has stopped.
    constexpr std::size_t most_maps = 64;
    const bool connected = daemon_.status && daemon_.status->connected();
    const Epoch oldest = connected ? std::min(daemon_.epoch, epoch()) : epoch();
    while (maps_.size() > most_maps || (maps_.size() > 2 && maps_[2].first <= oldest)) {
        maps_.pop_front();
    }
}

const std::shared_ptr<const ActionTable>& FrameMerger::table_of(Epoch epoch) const {
    const auto found = std::find_if(maps_.rbegin(), std::prev(maps_.rend()),
                                    [&](const MapFrom& map) { return map.first <= epoch; });
    return found->table;
}

void FrameMerger::enter_epoch(Epoch epoch) {
    const std::shared_ptr<const ActionTable> before = std::exchange(table_, table_of(epoch));
    if (before && before != table_) {
        translate(daemon_, *before, *table_);
        for (const ButtonEdge& edge : daemon_.edges) {
            daemon_.held.set(edge.button);
        }
    }
    totals_.assign(table_->axes().size(), {});
    pointer_ = {};
    window_.axes.clear();
    window_.pointer = {};
}

const InputFrame& FrameMerger::take(MergeSide side, const InputFrame& frame, Time now) {
    const bool from_daemon = side == MergeSide::Daemon;
    InputFrame& own = from_daemon ? daemon_ : window_;
    const InputFrame& other = from_daemon ? window_ : daemon_;
    if (!from_daemon && frame.epoch != epoch()) {
        enter_epoch(frame.epoch);
    }
    frame_ = frame;
    const bool other_map = frame.epoch != 0 && table_of(frame.epoch) != table_;
    if (other_map) {
        translate(frame_, *table_of(frame.epoch), *table_);
    }
    if (frame.kind != FrameKind::State) {
        add_motion(own, from_daemon && window_has_pointer());
    }
    fold_into(own, frame_);
    for (std::size_t i = 0; other_map && i < own.edges.size(); ++i) {
        own.held.set(own.edges[i].button);
    }
    frame_.held = own.held;

    if (frame.kind == FrameKind::Change) {
        combine_edges(side, own, other, now);
        std::erase_if(frame_.devices, [&](const DeviceChange& change) {
            return find_device(other, change.device.id) != nullptr;
        });
    } else {
        append(frame_.edges, other.edges);
        append(frame_.keys, other.keys);
        append(frame_.devices, other.devices);
        frame_.counters = daemon_.counters;
    }
    combine_levels(other);
    if (frame_.status) {
        frame_.status = status();
    }
    frame_.epoch = epoch();
    frame_.pressed_in = frame.epoch;
    return frame_;
}

const InputFrame& FrameMerger::release_daemon(Time time) {
    InputFrame releases{.time = time, .edges = daemon_.edges, .keys = daemon_.keys};
    for (ButtonEdge& edge : releases.edges) {
        edge.down = false;
        edge.cause = Cause::Disconnect;
    }
    for (KeyEdge& key : releases.keys) {
        key.change = KeyChange::Up;
        key.cause = Cause::Disconnect;
    }
    daemon_.axes.clear();
    daemon_.pointer = {};
    return take(MergeSide::Daemon, releases, time);
}

bool FrameMerger::window_has_pointer() const {
    return window_.status && window_.status->code == StatusCode::Active &&
           std::none_of(daemon_.devices.begin(), daemon_.devices.end(),
                        [](const DeviceChange& listed) { return is_pointer(listed.device); });
}

void FrameMerger::add_motion(const InputFrame& before, bool only_of_pads) {
    for (std::size_t i = 0; i < totals_.size(); ++i) {
        const AxisValue from = axis_in(before, i);
        const AxisValue to = axis_in(frame_, i);
        const Total of_pads = difference(to.pad_motion, from.pad_motion);
        add_to_total(totals_[i].motion,
                     only_of_pads ? of_pads : difference(to.motion, from.motion));
        add_to_total(totals_[i].pad_motion, of_pads);
    }
    const PointerValue& pointer = frame_.pointer;
    add_to_total(pointer_.motion, difference(pointer.motion, before.pointer.motion));
    add_to_total(pointer_.wheel, difference(pointer.wheel, before.pointer.wheel));
    if (pointer.position != before.pointer.position ||
        pointer.motion_at_position != before.pointer.motion_at_position) {
        pointer_.position = pointer.position;
        pointer_.motion_at_position =
            difference(pointer_.motion, difference(pointer.motion, pointer.motion_at_position));
    }
}

bool FrameMerger::has_option(const ButtonEdge& edge, bool Binding::*option) const {
    const auto buttons = table_->buttons();
    return edge.button < buttons.size() && edge.binding < buttons[edge.button].bindings.size() &&
           buttons[edge.button].bindings[edge.binding].*option;
}

void FrameMerger::combine_edges(MergeSide side, InputFrame& own, const InputFrame& other,
                                Time now) {
    const auto reaches_both = [&](DeviceId id) {
        const DeviceInfo* device = find_device(own, id);
        return device == nullptr || !device->grabbed;
    };
    const auto is_toggle = [&](const ButtonEdge& edge) {
        return has_option(edge, &Binding::toggle);
    };
    const auto is_duplicate = [&](Control control, std::optional<std::uint16_t> button,
                                  DeviceId id) {
        return reaches_both(id) &&
               duplicates.is_duplicate({side, control, button, frame_.time, now});
    };
    // A binding that both sides hold goes down with the first and up with the last. Its repeats,
    // which go up and down within one frame, are the daemon's.
    const bool repeats = side == MergeSide::Daemon && frame_.went_down == frame_.went_up;
    for (ButtonEdge& edge : frame_.edges) {
        if (edge.cause == Cause::Input && (edge.down || is_toggle(edge)) &&
            !(repeats && holds(other, edge)) &&
            is_duplicate(edge.control, edge.button, edge.device)) {
            // It is held, and no press. A binding with resume_held would press for that too.
            edge.down =
                is_toggle(edge) || holds(other, edge) || !has_option(edge, &Binding::resume_held);
            edge.cause = Cause::Resume;
            if (!edge.down) {
                std::erase_if(own.edges, same_binding_as(edge));
            }
        }
    }
    for (std::size_t i = 0; side == MergeSide::Daemon && i < frame_.edges.size(); ++i) {
        // The window lags, so it may still hold a key that the daemon has seen go up, or down
        // again.
        ButtonEdge edge = frame_.edges[i];
        const auto same_key = [&](const ButtonEdge& held) {
            return held.button == edge.button && held.control == edge.control;
        };
        if (edge.cause == Cause::Input && !repeats && !is_toggle(edge) &&
            reaches_both(edge.device) && std::erase_if(window_.edges, same_key) > 0 &&
            std::exchange(edge.down, false)) {
            frame_.edges.insert(frame_.edges.begin() + static_cast<std::ptrdiff_t>(i++), edge);
        }
    }
    if (!frame_.edges.empty()) {
        frame_.went_down = frame_.went_up = {};
    }
    std::erase_if(frame_.edges, [&](const ButtonEdge& edge) {
        return holds(other, edge) && !is_toggle(edge) && !(repeats && holds(own, edge));
    });
    for (KeyEdge& key : frame_.keys) {
        if (key.change == KeyChange::Down && key.cause == Cause::Input &&
            is_duplicate(key.control, std::nullopt, key.device)) {
            key.cause = Cause::Resume;
        }
    }
}

void FrameMerger::combine_levels(const InputFrame& other) {
    for (std::size_t word = 0; word < other.held.words.size(); ++word) {
        frame_.held.words[word] |= other.held.words[word];
    }
    frame_.axes.resize(totals_.size());
    for (std::size_t i = 0; i < totals_.size(); ++i) {
        const auto longer = [](Vec2 a, Vec2 b) { return is_longer(b, a) ? b : a; };
        const AxisValue own = frame_.axes[i];
        const AxisValue others = axis_in(other, i);
        const Vec2 level = longer(own.level, others.level);
        const Vec2 sticks =
            longer(own.stick_level.value_or(own.level), others.stick_level.value_or(others.level));
        frame_.axes[i] = {level, totals_[i].motion,
                          sticks != level ? std::optional(sticks) : std::nullopt,
                          totals_[i].pad_motion};
    }
    frame_.pointer = pointer_;
    append(frame_.joystick_axes, other.joystick_axes);
}

Status FrameMerger::status() const {
    Status daemon = daemon_.status.value_or(Status{});
    Status window = window_.status.value_or(Status{});
    if (daemon_serves(daemon) || (daemon.connected() && window.code == StatusCode::Denied)) {
        return daemon;
    }
    window.connecting = !daemon_.status;
    if (window.message.empty()) {
        window.message = "input comes from the game's window" +
                         (daemon.message.empty() ? "" : ": " + daemon.message);
    }
    return window;
}

} // namespace inputd::detail
