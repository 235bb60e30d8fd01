#include "pipeline/mapping/gate.hpp"

#include "core/actions/binding_controls.hpp"

#include <array>
#include <utility>

namespace inputd {
namespace {

bool stops_typing(Control control) {
    return control == Control::Ctrl || control == Control::Super ||
           std::ranges::count(keys_that_stop_typing, control) > 0;
}

} // namespace

bool neither_types_nor_edits(Control control) {
    // Inclusive ranges of evdev's key codes.
    constexpr auto keys = std::to_array<std::pair<std::size_t, std::size_t>>({
        {1, 1},         // Esc
        {59, 68},       // F1 to F10
        {87, 88},       // F11, F12
        {99, 99},       // Print Screen
        {113, 115},     // Mute and volume
        {119, 119},     // Pause
        {161, 168},     // Eject to rewind
        {183, 194},     // F13 to F24
        {200, 201},     // Play and pause a disc
        {207, 208},     // Play, fast forward
        {210, 210},     // Print
        {224, 226},     // Brightness, media
        {248, 248},     // Mute the microphone
        {0x113, 0x116}, // A mouse's side buttons
    });
    using enum Control;
    const DeviceKind kind = device_kind_of(control);
    return kind == DeviceKind::Gamepad || kind == DeviceKind::Joystick || stops_typing(control) ||
           is_within(control, Shift) || is_within(control, Alt) ||
           std::any_of(keys.begin(), keys.end(), [&](const auto& range) {
               return index_of(control) >= range.first && index_of(control) <= range.second;
           });
}

namespace {

bool is_hot_key(const Binding& binding) {
    const std::vector<Control> controls = all_controls(binding);
    return stops_typing(binding.control) ||
           std::any_of(binding.modifiers.begin(), binding.modifiers.end(), stops_typing) ||
           std::all_of(controls.begin(), controls.end(), neither_types_nor_edits);
}

} // namespace

GateLevel gate_level_of(const Binding& binding, const std::string& action,
                        std::span<const std::string> background) {
    if (std::find(background.begin(), background.end(), action) == background.end()) {
        return GateLevel::Foreground;
    }
    return is_hot_key(binding) ? GateLevel::HotKey : GateLevel::Background;
}

} // namespace inputd
