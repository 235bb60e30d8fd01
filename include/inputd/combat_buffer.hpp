#pragma once

#include <inputd/buffer_policy.hpp>
#include <inputd/clip.hpp>
#include <inputd/export.h>
#include <inputd/input_controller.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

namespace inputd {

/// A window opened by hand. Once it has closed, using the handle does nothing.
enum class WindowHandle : std::uint64_t { None = 0 };

/// Facing left mirrors the sequences.
enum class Facing : std::uint8_t { Right, Left };

namespace detail {
struct CombatMemory;
}

/// All that a buffer remembers, for rollback. A default one is an idle buffer's.
class CombatSnapshot {
    friend class CombatBufferBase;
    std::shared_ptr<const detail::CombatMemory> memory_;
};

/// The part of a CombatBuffer that does not depend on the game's type.
///
/// A command may play, interrupt, open and close. If one throws, the rest of the work is still done
/// and the exception then leaves the call. advance() and restore() throw Error inside a command.
class INPUTD_API CombatBufferBase : public InputController {
public:
    ~CombatBufferBase() override;

    /// Call after each poll(), with InputState::time(); or once a fixed step, with the time at
    /// which that step ends. The input time since the last call is mapped linearly onto `clip_dt`
    /// of the clip, so each press counts where it was made. Zero is a hit-stop. A press from before
    /// the last call counts at the current position.
    void advance(ClipTime clip_dt, Time input_time);
    /// Ends the clip, and cancels its windows with the presses that were made for them.
    void interrupt();

    /// Runs the command for the input that the window chose, if it has one.
    void close_window(WindowHandle window);
    void cancel_window(WindowHandle window);

    /// For use with no manager. Feed in order of time.
    void feed(ActionRef action, Time time, Trigger trigger = Trigger::Press);
    void feed_move(Vec2 level, Time time);
    void set_facing(Facing facing);

    /// The clip's name, or empty if none plays.
    [[nodiscard]] std::string_view clip() const;
    [[nodiscard]] ClipTime position() const;
    /// The state that was last entered. Empty again once its clips have ended.
    [[nodiscard]] std::string_view state() const;
    [[nodiscard]] bool any_window_open() const;
    [[nodiscard]] bool is_open(WindowHandle window) const;

    [[nodiscard]] CombatSnapshot snapshot() const;
    void restore(const CombatSnapshot& snapshot);

    void on_button_press(const ButtonEvent& event) override;
    void on_button_release(const ButtonEvent& event) override;

protected:
    explicit CombatBufferBase(void* game);

    void play_clip(const ClipBase& clip);
    WindowHandle open_policy(detail::Policy policy);
    void add_policy_as_state(std::string name, detail::Policy policy);

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

/// Lets the next move be chosen while an animation still plays. Add it to an Actor like any
/// controller, or feed it by hand. The first command to run cancels every open window.
///
/// Set-up throws Error for a tag with no command; and, once or when the buffer is registered, for
/// an action that is not a button of the manager's map.
template <class Game>
class CombatBuffer : public CombatBufferBase {
public:
    /// `game` is handed to every command, and must outlive the buffer.
    explicit CombatBuffer(Game& game) : CombatBufferBase(&game) {}

    /// Replaces the clip that plays. From a command, it starts at that command's own moment.
    void play(const Clip<Game>& clip) { play_clip(clip); }

    /// For an engine's own animation events. Copies the policy.
    WindowHandle open_window(const BufferPolicy<Game>& policy) {
        return open_policy({policy.selection, policy.inputs, policy.commands});
    }

    void add_state(const CombatState<Game>& state) {
        add_policy_as_state(state.name, {Selection::Immediately, state.inputs, state.abilities});
    }
};

} // namespace inputd
