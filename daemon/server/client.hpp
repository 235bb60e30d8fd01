#pragma once

#include "daemon/server/frame_stream.hpp"
#include "daemon/server/rate_limit.hpp"
#include "daemon/server/record_stream.hpp"

namespace inputd {

/// A connection that has said hello.
struct Client {
    /// A claim on the client's devices.
    struct Capture {
        std::uint64_t order = 0; ///< The greatest wins.
        bool suspended = false;
        std::optional<Time> unread_since{};
        std::uint64_t acknowledged = 0;
    };

    /// A connection with the same descriptor ended, and it may have been this one.
    struct Suspicion {
        Time next_probe{};
        Duration interval{};
    };

    Client(Transport& transport, const Incoming& hello, std::uint64_t number)
        : serial(number), routing_id(hello.routing_id), user(hello.sender), fd(hello.fd),
          outbox(transport, routing_id) {}

    [[nodiscard]] bool chose(DeviceId device) const {
        return !settings.devices || std::find(settings.devices->begin(), settings.devices->end(),
                                              device) != settings.devices->end();
    }

    std::uint64_t serial; ///< Never reused.
    std::string routing_id;
    Credentials user;
    int fd;
    std::string name;
    Outbox outbox;
    RateLimit rate;
    std::optional<Suspicion> suspicion;

    // At most one of these two.
    std::unique_ptr<FrameStream> frames;
    std::unique_ptr<RecordStream> recording;

    ClientSettings settings;
    std::shared_ptr<const ActionTable> table;
    std::optional<Capture> capture;
};

} // namespace inputd
