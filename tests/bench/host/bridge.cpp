#include "groups.hpp"
#include "tests/bench/support/metronome.hpp"
#include "tests/support/pipe_daemon.hpp"

#include <sys/stat.h>

namespace inputd::bench {
namespace {

/// The button that is timed goes through it, and the other bindings are there to be passed over.
constexpr const char* bench_profile = R"(
[Gamepad]
East = "Gamepad.South"
West = { bind = "Gamepad.West", repeat_ms = [50, 50] }
LeftTrigger = { bind = "Gamepad.LeftTrigger", toggle = true }
LeftStick = ["Gamepad.LeftStick", "Gamepad.Dpad"]
Guide = "Gamepad.Select+Gamepad.Start"
)";

/// From the write of a pad's report to a client's callback, or to the read of the virtual pad.
/// `route` is bench_peer's, and "direct" reads the virtual pad.
Figures pad_run(const std::string& route, const char* profile = nullptr) {
    const test::PipeDaemon daemon(0, 1);
    const test::TempDir folder;
    const std::string node = folder.path("virtual-pad");
    check_errno(::mkfifo(node.c_str(), 0600), "mkfifo");
    const Tally& tally = map_shared<Tally>(folder.path("tally").c_str());
    const test::Process reader({test::program("bench_peer"), "read", route, node, daemon.socket(),
                                folder.path("tally"), "0", "1000", "mouse"});
    std::optional<test::Process> bridge;
    if (route == "direct") {
        bridge.emplace(std::vector{test::program("bench_bridge"), daemon.socket(), node,
                                   profile != nullptr ? folder.write("profile", profile) : ""});
    }
    // The stick shows that the way is open, and makes no edge.
    if (std::int32_t lean = 50; !test::eventually([&] {
            daemon.device().report({{EV_ABS, ABS_RX, lean = -lean}});
            return tally.ready.load();
        })) {
        throw std::runtime_error("the reader did not start: " + reader.err());
    }

    std::vector<double> samples;
    for (std::int64_t edge = 1; samples.size() < edges_a_turn; ++edge) {
        const std::int64_t written = now_ns();
        daemon.device().key(BTN_SOUTH, static_cast<std::int32_t>(edge % 2));
        Metronome(1000).wait();
        if (!test::eventually([&] { return tally.edges == edge; })) {
            throw std::runtime_error("edge " + std::to_string(edge) + " did not arrive alone");
        }
        samples.push_back(static_cast<double>(tally.last_edge_ns - written) / 1000);
    }
    return samples;
}

} // namespace

void bridge_latency(const Table& table) {
    const auto got = table.pool({[] { return pad_run("direct"); }, [] { return pad_run("inputd"); },
                                 [] { return pad_run("lane"); },
                                 [] { return pad_run("direct", bench_profile); }});
    for (const std::size_t peer : {1U, 2U}) {
        const std::string client = peer == 1 ? "ZeroMQ client" : "shared-memory client";
        table.add(
            {"bridged press, median / " + client, "us", median(got[0]), median(got[peer]), 1.5});
        table.add({"bridged press, p99 / " + client, "us", p99(got[0]), p99(got[peer])});
    }
    table.add({"press through a profile, median / no profile", "us", median(got[3]), median(got[0]),
               1.25});
}

} // namespace inputd::bench
