#include "groups.hpp"
#include "pipeline.hpp"
#include "tests/bench/support/metronome.hpp"

#include <algorithm>
#include <csignal>

namespace inputd::bench {
namespace {

constexpr int keys_a_second = 1000;

Figures median_and_p99(const Tally& tally) {
    const std::vector<double> samples(tally.latency_us.begin(), tally.latency_us.end());
    return {median(samples), p99(samples)};
}

Experiment quiet_run(Route route) {
    return [=]() -> Figures {
        Pipeline pipeline(route);
        const Tally& tally = pipeline.add_readers(1).tally;
        Metronome keys(keys_a_second);
        for (std::size_t i = 0; i < edges_a_turn; ++i) {
            keys.wait();
            pipeline.toggle_key();
        }
        pipeline.expect_totals();
        return {tally.latency_us.begin(), tally.latency_us.begin() + edges_a_turn};
    };
}

Figures loaded_run(Route route) {
    Pipeline pipeline(route);
    // Both relays serve their readers in order of arrival.
    const Reader& first = pipeline.add_readers(1);
    const Reader& stopped = pipeline.add_readers(14, {.polls = 240});
    const Reader& last = pipeline.add_readers(1);
    stopped.process->stop();
    // Seven, so that keys fall on every phase of the daemon's millisecond.
    constexpr std::size_t reports_a_key = 7;
    Metronome mouse(8000);
    for (std::size_t i = 0; i < latency_samples * reports_a_key; ++i) {
        mouse.wait();
        pipeline.move();
        if (i % reports_a_key == 0) {
            pipeline.toggle_key();
        }
    }
    stopped.process->signal(SIGCONT);
    pipeline.expect_totals(&stopped);
    const Figures early = median_and_p99(first.tally);
    const Figures late = median_and_p99(last.tally);
    return {early[0], early[1], late[0], late[1]};
}

constexpr std::array stage_names{"pipe to the daemon's read",
                                 "normalise, map and encode",
                                 "hand-off to the daemon's ZeroMQ thread",
                                 "socket to the client's ZeroMQ thread",
                                 "hand-off to the game's thread",
                                 "decode and dispatch"};

Figures staged_run() {
    Pipeline pipeline(Route::Inputd, {.probed = true});
    const Reader& reader = pipeline.add_readers(1);
    const Trace& daemon = pipeline.relay_trace();
    const Trace& client = pipeline.reader_trace();
    std::array<std::vector<double>, stage_names.size()> samples;
    while (samples[0].size() < latency_samples) {
        const std::int64_t written = now_ns();
        pipeline.toggle_key();
        Metronome(keys_a_second).wait();
        const std::array<std::int64_t, stage_names.size() + 1> times{written,
                                                                     daemon.device_read_ns,
                                                                     daemon.zmq_send_ns,
                                                                     daemon.socket_send_ns,
                                                                     client.socket_received_ns,
                                                                     client.zmq_received_ns,
                                                                     reader.tally.last_edge_ns};
        // Out of order means that the key is still on its way.
        if (std::is_sorted(times.begin(), times.end())) {
            for (std::size_t i = 0; i < samples.size(); ++i) {
                samples[i].push_back(static_cast<double>(times[i + 1] - times[i]) / 1000);
            }
        }
    }
    pipeline.expect_totals();
    Figures medians(samples.size());
    std::transform(samples.begin(), samples.end(), medians.begin(), median);
    return medians;
}

} // namespace

void latency(const Table& table) {
    const auto got =
        table.pool({quiet_run(Route::Inputd), quiet_run(Route::Zmq), quiet_run(Route::Unix),
                    quiet_run(Route::Direct), quiet_run(Route::Lane), quiet_run(Route::UnixEpoll)});
    const double unix_relay = median(got[2]);
    table.add(
        {"key to callback, median / ZeroMQ relay", "us", median(got[0]), median(got[1]), 1.1});
    table.add({"key to callback, p99 / ZeroMQ relay", "us", p99(got[0]), p99(got[1])});
    table.add({"key to callback, median / Unix relay", "us", median(got[0]), unix_relay});
    table.add({"key to callback, median / direct read", "us", median(got[0]), median(got[3])});
    table.add(
        {"ring: key to callback, median / Unix relay", "us", median(got[4]), unix_relay, 1.25});
    table.add({"ring: key to callback, p99 / Unix relay", "us", p99(got[4]), p99(got[2])});
    table.add(
        {"floor: Unix relay in epoll, median / Unix relay", "us", median(got[5]), unix_relay});
}

void loaded_latency(const Table& table) {
    const auto got = table.interleave({[] { return loaded_run(Route::Inputd); },
                                       [] { return loaded_run(Route::Zmq); },
                                       [] { return loaded_run(Route::Lane); }});
    for (const std::size_t i : {0U, 2U}) {
        const std::string name =
            i == 0 ? "under load, first of 16 clients" : "under load, last of 16 clients";
        table.add({name + ", median / ZeroMQ relay", "us", got[0][i], got[1][i]});
        table.add({name + ", p99 / ZeroMQ relay", "us", got[0][i + 1], got[1][i + 1]});
        table.add({"ring: " + name + ", median / ZeroMQ relay", "us", got[2][i], got[1][i], 0.6});
        table.add(
            {"ring: " + name + ", p99 / ZeroMQ relay", "us", got[2][i + 1], got[1][i + 1], 0.6});
    }
}

void latency_stages(const Table& table) {
    const Figures got = table.interleave({staged_run})[0];
    for (std::size_t i = 0; i < got.size(); ++i) {
        table.add({std::string("stage: ") + stage_names.at(i), "us", got[i]});
    }
}

} // namespace inputd::bench
