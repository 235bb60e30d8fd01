#include "client/connection/daemon_source.hpp"

#include "client/connection/link.hpp"
#include "client/connection/request_queue.hpp"
#include "client/connection/token.hpp"
#include "core/text/text.hpp"

#include <inputd/error.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <optional>

namespace inputd {
namespace {

std::uint64_t new_identity() {
    // Only one process's managers need telling apart, and no two of them begin at one instant.
    return static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}

bool wants_shared_memory(Transport transport) {
    if (transport != Transport::Default) {
        return transport == Transport::SharedMemory;
    }
    const char* variable = std::getenv("INPUTD_TRANSPORT");
    const std::string name = ascii_lower(trim(variable != nullptr ? variable : ""));
    if (!name.empty() && name != "zeromq" && name != "shared-memory") {
        throw Error("INPUTD_TRANSPORT is " + quote(variable) + "; use zeromq or shared-memory");
    }
    return name == "shared-memory";
}

class DaemonSource final : public InputSource {
public:
    DaemonSource(std::string_view socket, std::string name, bool wants_lane, std::string_view token)
        : link_(socket), name_(std::move(name)), wants_lane_(wants_lane),
          token_(token_or_inherited(token)) {}

    ~DaemonSource() override {
        try {
            while (!requests_.empty()) {
                send_requests(requests_.due());
            }
        } catch (const std::exception&) {
            return; // Only a reseat would have outlasted the connection.
        }
    }

    void configure(const SourceConfig& config) override {
        const bool first = !config_.actions;
        const bool same_map = config.actions == config_.actions;
        config_ = {config.epoch, config.settings, config.actions, monotonic_now()};
        if (!first) {
            request(Configure{config.epoch, config.settings, same_map ? nullptr : config.actions,
                              config_.time});
        } else if (link_.next() == Link::Step::Opened) {
            say_hello(); // Now, so that input queues up for a game that is still loading.
        }
    }

    const InputFrame* next() override {
        return link_.plainly_idle() && requests_.empty() && read_ == acknowledged_ ? nullptr
                                                                                   : receive();
    }

    [[nodiscard]] Time complete_until() const override {
        // A full window may have had nothing behind it, so the wait for the rest is bounded.
        constexpr std::chrono::milliseconds longest_wait{100};
        const Time now = monotonic_now();
        return backlog_from_ && now - backlog_seen_ < longest_wait ? *backlog_from_ : now;
    }

    [[nodiscard]] int fd() const override { return link_.fd(); }
    void prepare_to_sleep() override { link_.prepare_to_sleep(); }
    void wake(Duration delay) override { link_.wake(delay); }
    [[nodiscard]] std::optional<Duration> next_work_in() const override {
        if (requests_.empty()) {
            return std::nullopt;
        }
        return std::max(requests_.due() - monotonic_now(), Duration(0));
    }

    void rumble(DeviceId device, const Rumble& effect) override {
        request(FeedbackRequest{device, effect});
    }
    void set_lights(DeviceId device, const Lights& lights) override {
        request(FeedbackRequest{device, lights});
    }
    void reseat(DeviceId device, unsigned player) override { request(Reseat{device, player}); }
    void note_enabled_maps(const std::vector<std::string>& maps) override {
        if (maps != enabled_maps_.names) {
            enabled_maps_.names = maps;
            tell_enabled_maps();
        }
    }

private:
    /// Apart from next(), so that an empty poll does not set up this function's stack frame.
    [[gnu::noinline]] const InputFrame* receive() {
        if (!requests_.empty()) {
            send_requests(monotonic_now());
        }
        for (;;) {
            switch (link_.next()) {
            case Link::Step::Idle:
                if (read_ != acknowledged_) {
                    come_to_rest();
                }
                return nullptr;
            case Link::Step::Opened:
                say_hello();
                break;
            case Link::Step::Closed:
                backlog_from_.reset();
                if (loss_.status != link_.failure()) {
                    loss_ = {.kind = FrameKind::State,
                             .time = monotonic_now(),
                             .status = link_.failure()};
                    return &loss_;
                }
                break;
            case Link::Step::Message:
                if (const auto* message = std::get_if<FrameMessage>(&link_.message())) {
                    return &take(*message);
                }
                if (std::holds_alternative<AckRequest>(link_.message())) {
                    acknowledge();
                } else if (const auto* trace = std::get_if<Tracing>(&link_.message())) {
                    tracing_ = trace->on;
                    tell_enabled_maps();
                } else if (const auto* welcome = std::get_if<Welcome>(&link_.message())) {
                    note_offer(*welcome);
                }
                if (no_lane_.empty() && !link_.lane_fault().empty()) {
                    note_no_lane(link_.lane_fault());
                    if (explained_.status) {
                        return &explain(std::move(explained_));
                    }
                }
                break;
            }
        }
    }

    void request(auto message) {
        const bool was_empty = requests_.empty();
        requests_.add(std::move(message));
        const Time now = monotonic_now();
        if ((send_requests(now) || was_empty) && !requests_.empty()) {
            link_.wake(requests_.due() - now); // The game may sleep on fd() with no poll first.
        }
    }

    /// Returns whether any was due.
    bool send_requests(Time now) {
        bool any = false;
        while (const std::optional<ClientMessage> message = requests_.take(now)) {
            link_.send(*message);
            any = true;
        }
        return any;
    }

    void tell_enabled_maps() {
        if (tracing_) {
            request(enabled_maps_);
        }
    }

    void note_offer(const Welcome& welcome) {
        if (wants_lane_ && welcome.lane_token.empty()) {
            note_no_lane(printable(welcome.lane_fault));
        }
    }

    void note_no_lane(const std::string& why) {
        no_lane_ = "input comes through ZeroMQ, not shared memory: " + why;
    }

    /// A status that has nothing worse to say tells why there is no lane.
    const InputFrame& explain(InputFrame frame) {
        if (frame.status && frame.status->message.empty()) {
            frame.status->message = no_lane_;
        }
        return explained_ = std::move(frame);
    }

    /// Keeps a frame that changes nothing, to bring the news if the hand-over fails.
    void remember(const InputFrame& frame) {
        explained_ = {.epoch = frame.epoch,
                      .time = frame.time,
                      .held = frame.held,
                      .axes = frame.axes,
                      .pointer = frame.pointer,
                      .last_device = frame.last_device,
                      .status = frame.status ? frame.status : explained_.status,
                      .joystick_axes = frame.joystick_axes};
    }

    void say_hello() {
        no_lane_.clear();
        explained_.status.reset();
        requests_ = {};
        tracing_ = false;
        read_ = acknowledged_ = 0;
        link_.send(Hello{.name = name_,
                         .input = config_,
                         .identity = identity_,
                         .pads = pads_,
                         .enabled_maps = enabled_maps_,
                         .wants_lane = wants_lane_,
                         .token = token_});
    }

    void acknowledge() {
        acknowledged_ = read_;
        link_.send(Ack{read_});
    }

    void come_to_rest() {
        // A capture is suspended while frames go unread, so its holder reports each one.
        if (config_.settings.capturing) {
            acknowledge();
        } else if (link_.caught_up()) {
            acknowledged_ = read_; // By the ring's cursor.
        }
    }

    const InputFrame& take(const FrameMessage& message) {
        loss_.status.reset();
        read_ = message.frame.sequence;
        backlog_from_.reset();
        if (message.window_full) {
            backlog_from_ = message.frame.time;
            backlog_seen_ = monotonic_now();
        }
        if (message.window_full ||
            read_ - acknowledged_ >= (link_.has_ring() ? lane_ack_batch : ack_batch)) {
            acknowledge();
        }
        if (link_.awaits_ring()) {
            remember(message.frame);
        }
        return message.frame.status && !no_lane_.empty() ? explain(message.frame) : message.frame;
    }

    Link link_;
    std::string name_;
    bool wants_lane_;
    std::string no_lane_; ///< Why this connection has none, though it was wanted.
    InputFrame explained_;
    std::string token_;
    std::uint64_t identity_ = new_identity();
    PadFilter pads_ = PadFilter::from_environment();
    RequestQueue requests_;
    Configure config_;
    EnabledMaps enabled_maps_;
    bool tracing_ = false;
    InputFrame loss_; ///< The last word of a failure, while no frame has come since.
    std::uint64_t read_ = 0;
    std::uint64_t acknowledged_ = 0;
    std::optional<Time> backlog_from_;
    Time backlog_seen_{};
};

} // namespace

std::shared_ptr<InputSource> make_daemon_source(std::string_view socket, std::string name,
                                                Transport transport, std::string_view token) {
    return std::make_shared<DaemonSource>(
        socket, name.empty() ? program_invocation_short_name : std::move(name),
        wants_shared_memory(transport), token);
}

} // namespace inputd
