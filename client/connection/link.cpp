#include "client/connection/link.hpp"

#include "client/connection/dealer.hpp"
#include "client/connection/defer_cancel.hpp"
#include "client/connection/fork_mark.hpp"
#include "client/connection/lane_end.hpp"
#include "client/connection/resource_checks.hpp"
#include "client/connection/wake_fd.hpp"
#include "core/system/socket_path.hpp"
#include "core/text/text.hpp"
#include "schema/codec.hpp"

#include <inputd/error.hpp>

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <ctime>
#include <tuple>
#include <utility>

namespace inputd {
namespace {

using std::chrono::milliseconds;

// Retries start quickly, for a daemon that is restarting, and slow down for one that is absent.
constexpr milliseconds first_retry{10};
constexpr milliseconds slowest_retry{250};
constexpr milliseconds retry_after_refusal{1000};
/// A ring tells of everything but the daemon's death, for which the sockets are asked this often.
constexpr milliseconds life_check{50};

/// A few milliseconds behind, and several times cheaper.
std::chrono::nanoseconds coarse_now() {
    timespec now{};
    ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// ZeroMQ does not say why a connection failed, so ask the file system.
std::string explain_failure(const std::string& path) {
    const std::string where = printable(path);
    if (::access(path.c_str(), W_OK) != 0 && errno == EACCES) {
        return "this user may not open " + where +
               (path == system_socket_path
                    ? "; run `sudo adduser \"$USER\" inputd` and log in again"
                    : "; start that daemon as this user, or with --allow-user");
    }
    return "no daemon answers at " + where +
           (path == system_socket_path
                ? "; start it with `sudo systemctl enable --now inputd.socket`, or run "
                  "`inputctl doctor`"
                : "; start inputd with this socket path");
}

std::string cannot_connect(const std::string& cause) {
    return "cannot connect to the daemon: " + cause;
}

} // namespace

struct Link::Impl {
    explicit Impl(std::string_view socket) : path(resolve_socket_path(socket)) {
        failure.message = "waiting for the daemon at " + printable(path);
        failure.connecting = true;
        wake_fd.ring_in({});
    }

    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    ~Impl() {
        if (mark.forked()) {
            abandon_zeromq();
        } else if (dealer) {
            say_goodbye();
        }
    }

    void say_goodbye() noexcept {
        // With nobody to take the message, the wait for it to leave would run its whole length.
        if (hung_up || dealer->hung_up() || (!welcomed && ::access(path.c_str(), W_OK) != 0)) {
            return;
        }
        try {
            dealer->send_last(codec.encode(Goodbye{}));
        } catch (const std::exception&) {
            return; // The daemon will see the hang-up.
        }
    }

    /// A forked child has ZeroMQ's objects but not its threads, so closing them would never end.
    void abandon_zeromq() {
        std::ignore = dealer.release();
        std::ignore = context.release();
    }

    /// Comes before every use, so that a forked child touches nothing that its parent uses.
    Impl& in_this_process() {
        if (mark.forked()) {
            abandon_zeromq();
            ring = nullptr;
            lane.reset();
            wake_fd.part_from_parent();
            wake_fd.ring_in({});
            failure = {StatusCode::Disconnected,
                       "this process was forked, and the connection stays with its parent; make a "
                       "new manager, share or mirror after fork()"};
            fork_untold = true;
        }
        return *this;
    }

    [[nodiscard]] bool inherited() const { return !context; }

    Step open() {
        try {
            require_descriptors(Dealer::descriptors);
            dealer = std::make_unique<Dealer>(*context, path);
            wake_fd.watch(dealer->data_fd());
            wake_fd.watch(dealer->monitor_fd());
        } catch (const std::system_error& error) {
            return close(StatusCode::Disconnected, cannot_connect(explain_shortage(error)));
        } catch (const std::exception& error) {
            return close(StatusCode::Disconnected, cannot_connect(error.what()));
        }
        may_have_data = may_have_hung_up = true;
        welcomed = hung_up = false;
        received = sequence = 0;
        lane_fault.clear();
        return Step::Opened;
    }

    Step close(StatusCode code, std::string why) {
        if (dealer) {
            // ZeroMQ closes these later, on a thread of its own.
            wake_fd.unwatch(dealer->data_fd());
            wake_fd.unwatch(dealer->monitor_fd());
            dealer.reset();
        }
        leave_lane();
        held.reset();
        failure = {code, std::move(why)};
        may_have_data = may_have_hung_up = false;
        wake_fd.ring_in(code == StatusCode::Refused ? retry_after_refusal : backoff);
        backoff = std::min(backoff * 2, slowest_retry);
        return Step::Closed;
    }

    void leave_lane() {
        if (lane) {
            lane->hang_up();
        }
        ring = nullptr;
        lane.reset();
    }

    void join_lane(const std::string& token) {
        try {
            lane.emplace(path, token, wake_fd);
        } catch (const Error& error) {
            lane_fault = error.what();
        }
    }

    void listen_to_lane() {
        try {
            lane->listen();
            ring = lane->ring();
            if (ring != nullptr) {
                ring->set_read(sequence);
            }
        } catch (const Error& error) {
            lane_fault = error.what();
            lane_fault_untold = true;
            leave_lane();
        }
    }

    [[nodiscard]] bool ring_is_next() const { return ring != nullptr && ring->follows(sequence); }

    /// Whether the ring shows, with no system call, that the sockets have nothing new.
    [[nodiscard]] bool sockets_are_quiet() const {
        return ring != nullptr && !slept && !ring->message_is_due(received) && lane->fd() >= 0 &&
               coarse_now() < next_life_check;
    }

    [[nodiscard]] bool plainly_idle() const {
        return ring != nullptr && mark.intact() && ring->empty() && !held && !may_have_data &&
               !may_have_hung_up && !hung_up && sockets_are_quiet();
    }

    /// Takes the ring's next message, or else the held one. Whatever was put in the ring before
    /// that was sent is there by now, so nothing overtakes a frame.
    Step take() {
        try {
            if (ring_is_next()) {
                slept = false;
                codec.decode_flat(ring->pop(), message);
            } else {
                codec.decode(std::exchange(held, {}).value_or(Bytes()), message);
            }
        } catch (const Error& error) {
            return close(StatusCode::Refused, std::string("the daemon sent a ") + error.what());
        }
        if (const auto* frame = std::get_if<FrameMessage>(&message)) {
            sequence = frame->frame.sequence;
            if (ring != nullptr) {
                ring->set_read(sequence);
            }
        } else if (const auto* refusal = std::get_if<Refusal>(&message)) {
            return close(StatusCode::Refused, printable(refusal->reason));
        } else if (const auto* welcome = std::get_if<Welcome>(&message)) {
            if (welcome->version != protocol_version) {
                return close(StatusCode::Refused,
                             explain_versions(protocol_version, welcome->version));
            }
            if (!welcomed && !welcome->lane_token.empty()) {
                join_lane(welcome->lane_token);
            }
            failure = {};
            welcomed = true;
            backoff = first_retry;
        }
        return Step::Message;
    }

    /// One system call for the timer and the sockets, which is all that an idle poll costs.
    /// Returns whether the timer fired.
    bool look() {
        bool fired = false;
        slept = false;
        if (lane) {
            next_life_check = coarse_now() + life_check;
        }
        for (const epoll_event& event : wake_fd.look()) {
            if (event.data.fd == wake_fd.timer_fd()) {
                wake_fd.silence();
                fired = true;
            } else if (lane && event.data.fd == lane->fd()) {
                listen_to_lane();
            } else if (dealer) {
                (event.data.fd == dealer->data_fd() ? may_have_data : may_have_hung_up) = true;
            }
        }
        return fired;
    }

    Step next() {
        if (inherited()) {
            wake_fd.silence();
            return std::exchange(fork_untold, false) ? Step::Closed : Step::Idle;
        }
        // The timer stays set: ZeroMQ's descriptors signal nothing until their sockets are read.
        if (!std::exchange(started, true)) {
            return open();
        }
        if (held || ring_is_next()) {
            return take();
        }
        if (!may_have_data && !sockets_are_quiet() && look() && !dealer) {
            return open();
        }
        if (!dealer) {
            return Step::Idle;
        }
        if (std::exchange(may_have_hung_up, false) && dealer->hung_up()) {
            hung_up = may_have_data = true;
        }
        if (may_have_data) {
            held = dealer->receive();
            received += held ? 1U : 0U;
            may_have_data = held.has_value();
        }
        if (held || ring_is_next()) {
            return take();
        }
        // The end of the lane is news sooner than ZeroMQ's hang-up. If the daemon let go of the
        // ring first, it lives, and a refusal may be on its way.
        if (hung_up || (ring != nullptr && lane->fd() < 0 && !ring->message_is_due(received))) {
            return close(StatusCode::Disconnected,
                         welcomed ? "the daemon at " + printable(path) + " went away"
                                  : explain_failure(path));
        }
        if (std::exchange(lane_fault_untold, false)) {
            message = UnknownMessage{};
            return Step::Message;
        }
        return Step::Idle;
    }

    void prepare_to_sleep() {
        if (ring != nullptr) {
            slept = true;
            lane->fall_asleep();
            if (ring_is_next()) {
                wake_fd.ring_in({});
            }
        }
    }

    void send(const ClientMessage& outgoing) {
        if (!dealer) {
            return;
        }
        // A full queue means a daemon that has long stopped reading. Starting afresh loses no
        // setting.
        hung_up = !dealer->send(codec.encode(outgoing)) || hung_up;
        // ZeroMQ's descriptor is edge-triggered, and a send may have swallowed the edge.
        if (hung_up || dealer->has_data()) {
            may_have_data = true;
            wake_fd.ring_in({});
        }
    }

    void wake(Duration delay) const {
        if (inherited()) {
            wake_fd.ring_in(fork_untold ? Duration(0) : delay);
        } else if (dealer) { // Otherwise the timer is set for the next attempt.
            wake_fd.ring_in(may_have_data || ring_is_next() ? Duration(0) : delay);
        }
    }

    std::string path;
    ForkMark mark;
    WakeFd wake_fd;
    std::unique_ptr<zmq::context_t> context = start_context();
    std::unique_ptr<Dealer> dealer;
    std::optional<Bytes> held; ///< Received, and not yet taken.
    std::optional<LaneEnd> lane;
    RingReader* ring = nullptr; ///< The lane's, once it has one.
    std::uint64_t received = 0; ///< Messages, through the dealer.
    std::uint64_t sequence = 0; ///< Of the last frame.
    std::chrono::nanoseconds next_life_check{};
    std::string lane_fault;
    Codec codec;
    ServerMessage message;
    Status failure;
    milliseconds backoff = first_retry;
    bool may_have_data = false;
    bool may_have_hung_up = false;
    bool hung_up = false;
    bool welcomed = false;
    bool started = false;
    bool fork_untold = false;
    bool lane_fault_untold = false;
    bool slept = false; ///< The game has slept, and has found no frame in the ring since.
};

Link::Link(std::string_view socket) {
    const DeferCancel defer;
    try {
        impl_ = std::make_unique<Impl>(socket);
    } catch (const std::system_error& error) {
        throw Error(cannot_connect(explain_shortage(error)));
    } catch (const zmq::error_t& error) {
        throw Error(cannot_connect(error.what()));
    }
}

Link::~Link() {
    const DeferCancel defer;
    impl_.reset();
}

bool Link::plainly_idle() const { return impl_->plainly_idle(); }

Link::Step Link::next() {
    if (plainly_idle()) {
        return Step::Idle;
    }
    const DeferCancel defer;
    return impl_->in_this_process().next();
}

const ServerMessage& Link::message() const { return impl_->message; }
const Status& Link::failure() const { return impl_->failure; }

void Link::send(const ClientMessage& message) {
    const DeferCancel defer;
    impl_->in_this_process().send(message);
}

bool Link::awaits_ring() const { return impl_->lane && impl_->ring == nullptr; }
const std::string& Link::lane_fault() const { return impl_->lane_fault; }
bool Link::has_ring() const { return impl_->ring != nullptr; }

bool Link::caught_up() const {
    return has_ring() && impl_->ring->empty() && !impl_->ring->message_is_due(impl_->received);
}

void Link::prepare_to_sleep() const {
    if (has_ring()) {
        const DeferCancel defer;
        impl_->in_this_process().prepare_to_sleep();
    }
}

void Link::wake(Duration delay) { impl_->in_this_process().wake(delay); }
bool Link::is_open() const { return impl_->in_this_process().dealer != nullptr; }
int Link::fd() const { return impl_->in_this_process().wake_fd.fd(); }
const std::string& Link::path() const { return impl_->path; }

bool wait_readable(int fd, std::chrono::milliseconds timeout) {
    pollfd entry{.fd = fd, .events = POLLIN, .revents = 0};
    return ::poll(&entry, 1,
                  static_cast<int>(std::clamp<milliseconds::rep>(timeout.count(), 0, INT_MAX))) > 0;
}

} // namespace inputd
