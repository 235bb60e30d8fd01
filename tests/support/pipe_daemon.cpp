#include "tests/support/pipe_daemon.hpp"

#include <inputd/time.hpp>

#include <fcntl.h>
#include <linux/input.h>
#include <sys/stat.h>

#include <array>

namespace inputd::test {

PipeDevice::PipeDevice(const std::string& path) {
    check_errno(::mkfifo(path.c_str(), 0600), "mkfifo");
    fifo_ = UniqueFd(check_errno(::open(path.c_str(), O_RDWR | O_CLOEXEC), "open"));
}

void PipeDevice::report(std::initializer_list<Recording::Event> events) const {
    const auto now = monotonic_now().time_since_epoch().count();
    const timeval time{now / 1'000'000, now % 1'000'000};
    std::array<input_event, 8> records{};
    std::size_t count = 0;
    for (const Recording::Event& event : events) {
        records.at(count++) = {time, event.type, event.code, event.value};
    }
    records.at(count++) = {time, EV_SYN, SYN_REPORT, 0};
    write_all(fifo_.get(),
              {reinterpret_cast<const char*>(records.data()), count * sizeof records[0]});
}

void PipeDevice::tap(std::uint16_t code) const {
    key(code, 1);
    key(code, 0);
}

void PipeDaemon::start() {
    kill();
    process_ = std::make_unique<Process>(
        std::vector{program("pipe_daemon"), socket(), folder_.path("fifo")});
}

std::unique_ptr<Process> PipeDaemon::inputctl(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program("inputctl"));
    return std::make_unique<Process>(arguments, environment());
}

} // namespace inputd::test
