#pragma once

#include "client/state/world.hpp"
#include "client/text/keymap.hpp"

#include <inputd/input_frame.hpp>

#include <memory>
#include <span>
#include <vector>

namespace inputd::detail {

/// Hears every key while it listens, with or without the `raw` option.
class KeyListener {
public:
    virtual ~KeyListener() = default;

    virtual void on_key(const KeyEvent& event) = 0;
    /// Whether keys are for this listener alone, and press no action.
    [[nodiscard]] virtual bool exclusive() const { return false; }
    /// False once it wants no more keys.
    [[nodiscard]] virtual bool listening(Time now) = 0;
    /// When that may change with no key pressed.
    [[nodiscard]] virtual Time expiry() const { return Time::max(); }
};

/// Raw keys across devices, and the text that they type.
class Keys {
public:
    Keys(World& world, KeyboardLayout layout);

    /// Without `presses`, only releases are taken.
    void apply(std::span<const KeyEdge> edges, bool presses, Time time);
    /// The same for a list of all that is down. What it lacks is released with `cause`.
    void reconcile(std::span<const KeyEdge> down, Cause cause, bool presses, Time time);

    void set_text(bool on);
    /// Made on first use, since compiling a layout takes milliseconds.
    [[nodiscard]] Keymap& keymap();

    std::vector<std::shared_ptr<KeyListener>> listeners;

private:
    struct Held {
        DeviceId device = DeviceId::None;
        Control control = Control::None;

        friend bool operator==(Held, Held) = default;
    };

    void change(const KeyEvent& event);
    void count(Control control, const KeyEvent& event);
    void type(Control control, KeyChange change, Time time);

    World& world_;
    KeyboardLayout layout_;
    std::unique_ptr<Keymap> keymap_;
    bool text_ = false;
    std::vector<Held> held_;
};

} // namespace inputd::detail
