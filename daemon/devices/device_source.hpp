#pragma once

#include "core/device_description.hpp"
#include "core/report.hpp"

#include <inputd/device.hpp>
#include <inputd/input_source.hpp>

#include <optional>
#include <span>
#include <string>

namespace inputd {

struct PluggedDevice {
    DeviceInfo info{};
    DeviceDescription description{};
    std::string node{}; ///< The device node, or the recording's file.
    std::string seat = "seat0";
};

/// What a source tells the server. A device's reports come between its added() and removed().
class DeviceSink {
public:
    virtual ~DeviceSink() = default;

    virtual void added(const PluggedDevice& device, Time time) = 0;
    /// `raw` holds the events behind the report, SYN_REPORT included, for `inputctl record`.
    virtual void report(const Report& report, std::span<const RawEvent> raw) = 0;
    /// No releases come first: the mapper makes them up from its own state.
    virtual void removed(DeviceId device, Time time) = 0;
    /// One printable line for the log, such as why a node cannot be opened. Never holds a key.
    virtual void notice(const std::string& line) = 0;
};

/// Devices that produce input in real time.
class DeviceSource {
public:
    virtual ~DeviceSource() = default;

    /// Readable while dispatch() has work, and the same for the source's life. Never readable when
    /// idle.
    [[nodiscard]] virtual int fd() const = 0;
    /// Opens all devices, with added() for each; or closes them all, with removed().
    virtual void set_open(bool open, DeviceSink& sink) = 0;
    /// Hands over what waits, in time order across devices. Never blocks.
    virtual void dispatch(DeviceSink& sink) = 0;
    /// Replaces the device's effect. A zero effect stops it. Unknown devices are ignored.
    virtual void rumble(DeviceId device, const Rumble& effect) = 0;
};

} // namespace inputd
