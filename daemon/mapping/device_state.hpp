#pragma once

#include "core/report.hpp"

namespace inputd {

/// The current value of each of one device's controls. The server keeps one for each device, and
/// all clients' mappers read it.
class DeviceState {
public:
    explicit DeviceState(DeviceId id);

    /// Call once for each report, before any Mapper::feed() of it.
    void apply(const Report& report);
};

} // namespace inputd
