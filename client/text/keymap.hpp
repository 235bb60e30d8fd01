#pragma once

#include <inputd/input_frame.hpp>
#include <inputd/input_manager.hpp>

#include <memory>
#include <string>

namespace inputd {

/// The user's keyboard layout, through libxkbcommon.
class Keymap {
public:
    /// Throws Error for a layout that does not exist.
    explicit Keymap(const KeyboardLayout& layout);
    ~Keymap();

    /// Tracks a key, and returns the UTF-8 that it types: nothing for a control character, a
    /// shortcut or an unfinished dead key. Down and Up must alternate for each key.
    [[nodiscard]] std::string feed(Control key, KeyChange change);
    /// Notes a key that was already down: a modifier counts, but nothing is typed or toggled.
    void hold(Control key);
    /// Forgets a pending dead key.
    void cancel_compose();

    /// The key's cap in this layout, or a readable name for any other control.
    [[nodiscard]] std::string label(Control control) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace inputd
