#pragma once

#include "schema/messages.hpp"

#include <inputd/status.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace inputd {

/// A connection to the daemon that mends itself: each attempt has a new socket and routing id, so
/// nothing queued for a dead daemon reaches the next. Input, red dots and inputctl each use one.
/// In a forked child it is Closed once and for good, and the parent's is not disturbed.
class Link {
public:
    enum class Step : std::uint8_t {
        Idle,    ///< Nothing waits. fd() becomes readable when something does.
        Opened,  ///< A new attempt: send a Hello with all your state, before anything else.
        Message, ///< See message(). The first of a connection is Welcome.
        Closed,  ///< The attempt or connection failed, after all that had arrived. See failure().
    };

    /// `socket` is resolved by resolve_socket_path(). Throws Error if it is too long, or if the
    /// process lacks the descriptors or threads to start with. A later want of them is a failure().
    explicit Link(std::string_view socket);
    /// Says goodbye, and waits up to 100 ms for what was sent to leave.
    ~Link();

    /// Never blocks. Call it until it returns Idle.
    [[nodiscard]] Step next();
    /// Whether a ring shows that next() would return Idle. It makes no system call.
    [[nodiscard]] bool plainly_idle() const;
    /// Valid until the next call of next(). Never a Refusal: that closes the link.
    [[nodiscard]] const ServerMessage& message() const;
    /// Why the link last closed: Disconnected or Refused, with the cause and the cure.
    [[nodiscard]] const Status& failure() const;

    /// Dropped unless the link is open, that is, between Opened and Closed.
    void send(const ClientMessage& message);
    [[nodiscard]] bool is_open() const;

    // The shared-memory lane, which a link takes whenever its Welcome has a token. Frames then come
    // in order, whichever way each travelled, and the ring's cursor follows them.

    /// Whether the ring is being handed over. If that fails, next() gives an UnknownMessage.
    [[nodiscard]] bool awaits_ring() const;
    /// Why this connection could not take up its offer. Empty if it could, or had none.
    [[nodiscard]] const std::string& lane_fault() const;
    [[nodiscard]] bool has_ring() const;
    /// After Idle: whether it has a ring, and has taken all that the daemon had sent either way.
    [[nodiscard]] bool caught_up() const;
    /// With a ring, fd() tells of frames only after this, and only once.
    void prepare_to_sleep() const;

    /// For a caller that stops before Idle, or has a deadline: makes fd() readable by then.
    void wake(Duration delay = {});
    /// Readable when next() has work. The same across reconnects.
    [[nodiscard]] int fd() const;
    [[nodiscard]] const std::string& path() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// Waits for a descriptor to be readable. False at the timeout or on a signal.
bool wait_readable(int fd, std::chrono::milliseconds timeout);

} // namespace inputd
