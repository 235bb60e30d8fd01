#pragma once

#include <inputd/action_ref.hpp>
#include <inputd/export.h>
#include <inputd/input_source.hpp>

#include <memory>

namespace inputd {

/// A source that a game or its tests drive by hand, with no daemon. Give it to a manager as
/// InputOptions::source; each call then queues a frame for poll(). A call before that, or with an
/// unknown action or one of the wrong kind, throws Error.
class INPUTD_API ManualSource final : public InputSource {
public:
    ManualSource();
    ~ManualSource() override;

    /// Acts as the action's first binding. Pressing what is down, or releasing what is up, does
    /// nothing.
    void press(ActionRef action);
    void release(ActionRef action);
    void tap(ActionRef action);

    /// A raw key or button, for key queries, text and prompts. It presses no action.
    void press_key(Control key);
    void release_key(Control key);

    /// Sets an axis's level, as a stick does.
    void set_level(ActionRef action, Vec2 level);
    /// Adds to an axis's motion, as a mouse does.
    void add_motion(ActionRef action, Vec2 motion);

    /// The source's clock starts at zero, and only this moves it.
    void advance(Duration elapsed);

    void configure(const SourceConfig& config) override;
    [[nodiscard]] const InputFrame* next() override;
    [[nodiscard]] Time complete_until() const override;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace inputd
