#pragma once

#include "tests/support/process.hpp"
#include "tests/support/recording.hpp"

#include <linux/input-event-codes.h>

#include <memory>

namespace inputd::test {

/// The writing end of a FIFO of input_event records. Reports are stamped as they are written.
class PipeDevice {
public:
    explicit PipeDevice(const std::string& path);

    void report(std::initializer_list<Recording::Event> events) const;
    void key(std::uint16_t code, std::int32_t value) const { report({{EV_KEY, code, value}}); }
    void tap(std::uint16_t code) const;
    void move(std::int32_t dx, std::int32_t dy) const {
        report({{EV_REL, REL_X, dx}, {EV_REL, REL_Y, dy}});
    }

private:
    UniqueFd fifo_;
};

/// A running pipe_daemon with a socket and a device of its own.
class PipeDaemon {
public:
    PipeDaemon() { start(); }

    /// Kills the daemon if it runs, and returns without waiting for the new one.
    void start();
    void kill() { process_.reset(); }

    [[nodiscard]] Process& process() const { return *process_; }
    [[nodiscard]] const PipeDevice& device() const { return device_; }
    [[nodiscard]] std::string socket() const { return folder_.path("socket"); }
    [[nodiscard]] std::vector<std::string> environment() const {
        return {"INPUTD_SOCKET=" + socket()};
    }
    /// Starts inputctl on this daemon.
    [[nodiscard]] std::unique_ptr<Process> inputctl(std::vector<std::string> arguments) const;

private:
    TempDir folder_;
    PipeDevice device_{folder_.path("fifo")};
    std::unique_ptr<Process> process_;
};

} // namespace inputd::test
