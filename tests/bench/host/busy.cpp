#include "core/system/short_slice.hpp"
#include "groups.hpp"
#include "pipeline.hpp"
#include "tests/support/dice.hpp"

#include <zmq.hpp>

#include <algorithm>
#include <functional>
#include <future>
#include <thread>

namespace inputd::bench {
namespace {

using namespace std::chrono_literals;

/// Two threads for each core, which work until this object ends.
class Load {
public:
    Load() {
        for (unsigned i = 0; i < 2 * std::thread::hardware_concurrency(); ++i) {
            threads_.emplace_back([](const std::stop_token& stop) {
                while (!stop.stop_requested()) {
                    work();
                }
            });
        }
        std::this_thread::sleep_for(100ms); // For the scheduler to spread them.
    }

private:
    std::vector<std::jthread> threads_;
};

/// Sleeps and calls `act` with the time that it meant to wake at, again and again for 0.8 s.
void now_and_then(const auto& act) {
    test::Dice dice(1);
    for (const std::int64_t end = now_ns() + 800'000'000; now_ns() < end;) {
        // Uneven, so that the calls fall on every phase of a frame and of the scheduler's tick.
        const std::chrono::nanoseconds nap = std::chrono::microseconds(1000 + dice.below(2000));
        const std::int64_t due = now_ns() + nap.count();
        std::this_thread::sleep_for(nap);
        act(due);
    }
}

/// How many µs late an ordinary thread runs, each time that a real interrupt has woken it.
Figures bare_sleeper() {
    const Load load;
    Figures delays;
    now_and_then(
        [&](std::int64_t due) { delays.push_back(static_cast<double>(now_ns() - due) / 1000); });
    return delays;
}

/// Returns when each edge was written. Call it on a thread of its own.
std::vector<std::int64_t> type_for_a_while(Pipeline& pipeline) {
    // It stands in for an interrupt. With the usual slice it would run, and so write, only at the
    // moments when a reader could run too.
    ask_for_short_slice();
    std::vector<std::int64_t> written;
    now_and_then([&](std::int64_t /*due*/) {
        written.push_back(now_ns());
        pipeline.toggle_key();
    });
    return written;
}

enum class Game : std::uint8_t { Waits, WorksFlatOut };

/// For a game that waits, each edge's delay in µs. For one that polls, how many µs old each edge
/// was at the last poll that did not bring it, which is negative unless the edge missed a poll.
Experiment presses(Route route, Game game) {
    return [=]() -> Figures {
        Pipeline pipeline(route, {.as_services = true});
        const Tally& tally =
            pipeline.add_readers(1, {.flat_out = game == Game::WorksFlatOut}).tally;
        const Load load;
        const auto written =
            std::async(std::launch::async, type_for_a_while, std::ref(pipeline)).get();
        pipeline.expect_totals();
        Figures delays;
        for (std::size_t i = 0; i < written.size(); ++i) {
            const Arrival& arrival = tally.arrivals.at(i);
            const std::int64_t until =
                game == Game::Waits ? arrival.at_ns : arrival.earlier_poll_ns;
            delays.push_back(static_cast<double>(until - written[i]) / 1000);
        }
        return delays;
    };
}

/// The daemon's share of all cores, in percent, while a client sends to it as fast as it can.
Figures under_flood() {
    const Pipeline pipeline(Route::Inputd, {.as_services = true});
    zmq::context_t context;
    zmq::socket_t client(context, zmq::socket_type::dealer);
    client.set(zmq::sockopt::linger, 0);
    client.set(zmq::sockopt::sndtimeo, 100);
    client.connect("ipc://" + pipeline.socket());
    const Load load;
    const double before = cpu_seconds(pipeline.relay());
    const std::int64_t start = now_ns();
    while (now_ns() - start < 1'000'000'000) {
        client.send(zmq::str_buffer("flooding"), zmq::send_flags::none);
    }
    const double seconds = static_cast<double>(now_ns() - start) / 1e9;
    return {100 * (cpu_seconds(pipeline.relay()) - before) / seconds /
            std::thread::hardware_concurrency()};
}

constexpr std::array routes{Route::Direct, Route::Zmq, Route::Inputd, Route::Lane, Route::Bridge};
constexpr std::array route_names{"direct reader", "ZeroMQ relay", "ZeroMQ", "ring", "bridge"};
constexpr std::size_t baselines = 2;

std::vector<Experiment> on_each_route(Game game) {
    std::vector<Experiment> experiments(routes.size());
    std::ranges::transform(routes, experiments.begin(),
                           [&](Route route) { return presses(route, game); });
    return experiments;
}

double percent_over(const Figures& delays, double limit) {
    const auto count =
        std::count_if(delays.begin(), delays.end(), [&](double delay) { return delay > limit; });
    return 100 * static_cast<double>(count) / static_cast<double>(delays.size());
}

void add_waiting_rows(const Table& table) {
    std::vector<Experiment> experiments = on_each_route(Game::Waits);
    experiments.emplace_back(bare_sleeper);
    const std::vector<Figures> got = table.pool(experiments);
    table.add({"busy, bare sleeper: over 1 ms", "%", percent_over(got.back(), 1000)});
    for (std::size_t i = 0; i < routes.size(); ++i) {
        const std::string name = std::string("busy, ") + route_names.at(i);
        table.add({name + ": median", "us", median(got[i])});
        table.add({name + ": p99", "us", p99(got[i])});
        const double late = percent_over(got[i], 1000);
        if (i < baselines) {
            table.add({name + ": over 1 ms", "%", late});
        } else {
            table.add(
                {name + ": over 1 ms / direct reader", "%", late, percent_over(got[0], 1000), 1.5});
            table.add(
                {name + ": over 1 ms / ZeroMQ relay", "%", late, percent_over(got[1], 1000), 0.5});
        }
    }
}

void add_polling_rows(const Table& table) {
    const std::vector<Figures> got = table.pool(on_each_route(Game::WorksFlatOut));
    constexpr std::array<std::optional<double>, route_names.size()> targets{{{}, {}, 0.5, 0.1, {}}};
    for (std::size_t i = 0; i < got.size(); ++i) {
        const std::string name = std::string("busy, ") + route_names.at(i);
        table.add({name + ": miss their poll", "%", percent_over(got[i], 0), {}, targets.at(i)});
        table.add({name + ": miss it though 1 ms old",
                   "%",
                   percent_over(got[i], 1000),
                   {},
                   targets.at(i)});
    }
}

} // namespace

void busy_machine(const Table& table) {
    add_waiting_rows(table);
    add_polling_rows(table);
    table.add({"busy: daemon CPU under a flooding client",
               "% of all",
               table.interleave({under_flood})[0][0],
               {},
               50});
}

} // namespace inputd::bench
