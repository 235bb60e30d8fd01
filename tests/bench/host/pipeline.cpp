#include "pipeline.hpp"

#include "tests/bench/support/metronome.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

namespace inputd::bench {
namespace {

int nice_of(const std::string& unit) {
    const std::string text = test::read_file(test::source_path("systemd/" + unit + ".service"));
    constexpr std::string_view key = "\nNice=";
    const std::size_t line = text.find(key);
    return line == std::string::npos ? 0 : std::stoi(text.substr(line + key.size()));
}

} // namespace

Pipeline::Pipeline(Route route, PipelineOptions options) : route_(route), options_(options) {
    std::vector daemon{test::program("pipe_daemon"), socket(), fifo()};
    for (int i = 0; i < options.sensors; ++i) {
        sensors_.emplace_back(daemon.emplace_back(folder_.path(std::to_string(i) + ".motion")));
    }
    if (route >= Route::Unix) {
        relay_ = std::make_unique<test::Process>(
            service("inputd", route >= Route::Inputd ? daemon : peer("relay")),
            environment("relay"));
        if (!test::eventually([&] { return std::filesystem::exists(socket()); })) {
            throw std::runtime_error("the relay did not start: " + relay_->err());
        }
        // `nice` goes on when it is refused.
        if (options.as_services &&
            ::getpriority(PRIO_PROCESS, static_cast<id_t>(relay())) != nice_of("inputd")) {
            throw std::runtime_error(
                "cannot give the daemon its unit's priority; use scripts/bench");
        }
    }
    if (route == Route::Bridge) {
        check_errno(::mkfifo(virtual_pad().c_str(), 0600), "mkfifo");
        bridge_ = std::make_unique<test::Process>(
            service("inputd-bridge", {test::program("bench_bridge"), socket(), virtual_pad()}),
            std::vector<std::string>{"INPUTD_TRANSPORT=shared-memory"}); // As its unit has it.
    }
}

std::vector<std::string> Pipeline::service(const std::string& unit,
                                           std::vector<std::string> command) const {
    if (options_.as_services) {
        const int change = nice_of(unit) - ::getpriority(PRIO_PROCESS, 0);
        command.insert(command.begin(), {"setsid", "nice", "-n", std::to_string(change)});
    }
    return command;
}

std::vector<std::string> Pipeline::peer(const std::string& role) const {
    constexpr std::array names{"direct", "direct-epoll", "unix", "unix-epoll",
                               "zmq",    "inputd",       "lane", "direct"};
    return {test::program("bench_peer"), role, names.at(static_cast<std::size_t>(route_)),
            route_ == Route::Bridge ? virtual_pad() : fifo(), socket()};
}

std::vector<std::string> Pipeline::environment(const std::string& role) const {
    if (!options_.probed) {
        return {};
    }
    return {"LD_PRELOAD=" + test::program("libbench_probe.so"),
            "BENCH_TRACE=" + folder_.path(role)};
}

Trace& Pipeline::trace(const std::string& role) const {
    return map_shared<Trace>(folder_.path(role).c_str());
}

Reader& Pipeline::add_readers(int count, ReaderOptions options) {
    for (int i = 0; i < count; ++i) {
        const std::string tally = folder_.path("tally-" + std::to_string(readers_.size()));
        std::vector<std::string> command = peer("read");
        command.insert(command.end(),
                       {tally, options.flat_out ? "flat-out" : std::to_string(options.polls),
                        std::to_string(options.motion_rate), options.gyro ? "gyro" : "mouse"});
        readers_.push_back({map_shared<Tally>(tally.c_str()),
                            std::make_unique<test::Process>(command, environment("read"))});
    }
    // A subscriber shows that it has joined only by receiving something. A stick makes no edge.
    if (std::int32_t lean = 50; !test::eventually([&] {
            if (route_ == Route::Bridge) {
                device_.report({{EV_ABS, ABS_RX, lean = -lean}});
            } else {
                device_.report({});
            }
            return std::all_of(readers_.begin(), readers_.end(),
                               [](const Reader& reader) { return reader.tally.ready.load(); });
        })) {
        throw std::runtime_error("a reader did not start: " + readers_.back().process->err());
    }
    return readers_.back();
}

void Pipeline::toggle_key(std::uint16_t code) { device_.key(code, ++edges_ % 2 == 1 ? 1 : 0); }

void Pipeline::move() {
    ++motion_;
    device_.move(1, -1);
}

void Pipeline::move_for(std::chrono::seconds length) {
    constexpr int rate = 8000;
    Metronome mouse(rate);
    for (std::int64_t i = 0; i < rate * length.count(); ++i) {
        mouse.wait();
        move();
    }
}

void Pipeline::turn_for(std::chrono::seconds length) {
    constexpr int rate = 1000;
    Metronome beat(rate * static_cast<int>(sensors_.size()));
    for (int i = 0; i <= rate * length.count(); ++i) {
        for (const test::PipeDevice& sensor : sensors_) {
            beat.wait();
            // A real sensor's noise changes every axis in every report.
            sensor.report({{EV_ABS, ABS_X, i % 7},
                           {EV_ABS, ABS_Y, 8192 + i % 5},
                           {EV_ABS, ABS_Z, i % 3},
                           {EV_ABS, ABS_RX, i % 11},
                           {EV_ABS, ABS_RY, -rate * 1024},
                           {EV_ABS, ABS_RZ, i % 13},
                           {EV_MSC, MSC_TIMESTAMP, i * (1'000'000 / rate)}});
            motion_ += i > 0 ? 1 : 0; // The first only starts the sensor's clock.
        }
    }
}

void Pipeline::expect_totals(const Reader* stopped) const {
    for (const Reader& reader : readers_) {
        const Tally& tally = reader.tally;
        if (!test::eventually([&] {
                return tally.motion == motion_ && (tally.edges == edges_ || &reader == stopped);
            })) {
            throw std::runtime_error("a reader got " + std::to_string(tally.edges) + " of " +
                                     std::to_string(edges_) + " edges and " +
                                     std::to_string(tally.motion) + " of " +
                                     std::to_string(motion_) + " counts");
        }
    }
}

double cpu_seconds(pid_t pid) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        throw std::runtime_error("a measured process has gone");
    }
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

} // namespace inputd::bench
