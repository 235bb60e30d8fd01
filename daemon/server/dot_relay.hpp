#pragma once

#include "schema/dots_messages.hpp"

#include <sys/types.h>

#include <cstdint>
#include <memory>

namespace inputd {

/// Relays shared red-dot trees from hosts to the subscribers of the same user. It does no I/O, and
/// paces itself by its peers' acknowledgements, so its memory is bounded.
class DotRelay {
public:
    /// A connection. The server never reuses a number.
    enum class Peer : std::uint64_t {};

    class Sink {
    public:
        virtual ~Sink() = default;
        /// Must not call back into the relay.
        virtual void send(Peer peer, const DotsMessage& message) = 0;
    };

    explicit DotRelay(Sink& sink);
    ~DotRelay();

    void receive(Peer peer, uid_t uid, const DotsMessage& message);
    /// The connection is gone. Harmless for one that never used red dots.
    void disconnected(Peer peer);
    /// Sends a bounded slice of what is owed. True if more could be sent at once: the server then
    /// reads input and calls again without sleeping.
    bool pump();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace inputd
