#pragma once

#include "daemon/devices/device_source.hpp"
#include "daemon/devices/gamepad_db.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace inputd {

/// Recordings merged onto one clock. It keeps no time itself: the caller decides when to step.
class Replay {
public:
    /// Reads and checks every file. Throws Error with the file, the line and the cause.
    Replay(std::span<const std::string> files, const GamepadDb& gamepads);
    Replay(Replay&&) noexcept;
    Replay& operator=(Replay&&) noexcept;
    ~Replay();

    /// Plugs every device in, and makes `origin` time zero. Call it again after the end to loop.
    void start(Time origin, DeviceSink& sink);
    /// The time of the next step. Absent before start() and after the last unplug.
    [[nodiscard]] std::optional<Time> next_time() const;
    /// Delivers one report or one unplug.
    void step(DeviceSink& sink);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace inputd
