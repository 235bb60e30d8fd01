#pragma once

#include "tests/bench/support/shared.hpp"
#include "tests/support/pipe_daemon.hpp"

#include <deque>

namespace inputd::bench {

/// Inputd is the daemon through ZeroMQ, and Lane through shared memory. On the routes with Epoll,
/// each process waits there before it reads: the floor for one that has other descriptors too.
/// On Bridge the pipe is a gamepad, and a direct reader has the bridge's virtual pad.
enum class Route : std::uint8_t { Direct, DirectEpoll, Unix, UnixEpoll, Zmq, Inputd, Lane, Bridge };

struct PipelineOptions {
    bool probed = false; ///< Whether the relay and the readers have the probe preloaded.
    int sensors = 0;     ///< How many motion sensors inputd has beside the pipe.
    /// Whether the relay and the bridge have the priorities of inputd's units. Each then has a
    /// session of its own too, as under systemd, which makes it a group for the scheduler.
    bool as_services = false;
};

struct ReaderOptions {
    int polls = 0; ///< A second. With 0, the reader blocks.
    int motion_rate = 1000;
    bool gyro = false;     ///< Whether Gamepad.Gyro counts as motion too.
    bool flat_out = false; ///< It polls 240 times a second, and works between.
};

struct Reader {
    Tally& tally;
    std::unique_ptr<test::Process> process;
};

/// A pipe of input events, a relay that reads it, and readers: each a process.
class Pipeline {
public:
    explicit Pipeline(Route route, PipelineOptions options = {});

    /// Returns once the readers receive. The result is the last of them.
    Reader& add_readers(int count, ReaderOptions options = {});

    /// Each is one report: a key goes down or up in turn, and the mouse moves one count right.
    void toggle_key() { toggle_key(route_ == Route::Bridge ? BTN_SOUTH : KEY_SPACE); }
    void toggle_key(std::uint16_t code);
    void move();
    /// Moves at 8 kHz.
    void move_for(std::chrono::seconds length);
    /// Each pad turns at 1 kHz, a degree at a time, and no two report together.
    void turn_for(std::chrono::seconds length);

    /// Throws unless each reader gets exactly what was written. `stopped` need not get the keys.
    void expect_totals(const Reader* stopped = nullptr) const;

    /// The process that reads the pipe.
    [[nodiscard]] pid_t relay() const {
        return (relay_ ? relay_ : readers_.front().process)->pid();
    }
    [[nodiscard]] const test::PipeDevice& device() const { return device_; }
    [[nodiscard]] std::string socket() const { return folder_.path("socket"); }
    [[nodiscard]] Trace& relay_trace() const { return trace("relay"); }
    [[nodiscard]] Trace& reader_trace() const { return trace("read"); }

private:
    [[nodiscard]] Trace& trace(const std::string& role) const;
    [[nodiscard]] std::vector<std::string> environment(const std::string& role) const;
    [[nodiscard]] std::vector<std::string> peer(const std::string& role) const;
    [[nodiscard]] std::vector<std::string> service(const std::string& unit,
                                                   std::vector<std::string> command) const;
    [[nodiscard]] std::string fifo() const {
        return folder_.path(route_ == Route::Bridge ? "fifo.pad" : "fifo");
    }
    [[nodiscard]] std::string virtual_pad() const { return folder_.path("virtual-pad"); }

    Route route_;
    PipelineOptions options_;
    test::TempDir folder_;
    test::PipeDevice device_{fifo()};
    std::vector<test::PipeDevice> sensors_;
    std::unique_ptr<test::Process> relay_;
    std::unique_ptr<test::Process> bridge_;
    std::deque<Reader> readers_;
    std::int64_t edges_ = 0;
    std::int64_t motion_ = 0;
};

/// Of all the process's threads.
[[nodiscard]] double cpu_seconds(pid_t pid);

} // namespace inputd::bench
