#pragma once

#include <inputd/device.hpp>
#include <inputd/export.h>

#include <memory>
#include <optional>

namespace inputd {

class InputManager;

/// "Press a button to join". It listens to the devices of a manager, usually a lobby's that has
/// them all. While it lives, every key leaves the daemon, as with the `raw` option.
class INPUTD_API JoinListener {
public:
    explicit JoinListener(InputManager& lobby);
    JoinListener(JoinListener&&) noexcept;
    JoinListener& operator=(JoinListener&&) noexcept;
    ~JoinListener();

    /// After the manager's poll(): the next device on which a key or button was pressed. Each
    /// device comes once, also if it is replugged.
    [[nodiscard]] std::optional<DeviceInfo> next();

    /// Lets a device join again, after its player has left.
    void forget(DeviceId device);

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

} // namespace inputd
