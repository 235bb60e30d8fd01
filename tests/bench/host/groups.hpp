#pragma once

#include "tests/bench/support/shared.hpp"
#include "tests/bench/support/table.hpp"

/// Each measures a group of rows, and adds them to the table.
namespace inputd::bench {

void latency(const Table& table);
void loaded_latency(const Table& table);
void latency_stages(const Table& table);
void bridge_latency(const Table& table);
void busy_machine(const Table& table);

void daemon_cpu(const Table& table);
void gyro_cpu(const Table& table);
void client_cpu(const Table& table);
void many_clients(const Table& table);
void empty_poll(const Table& table);

void local_source(const Table& table);
void rollback(const Table& table);
void python(const Table& table);

void frame_footprint(const Table& table);
void idle_daemon(const Table& table);

void instruction_counts(const Table& table);
void late_dots(const Table& table);

// What several groups use.

/// At 1,000 a second, for Table::pool().
inline constexpr std::size_t edges_a_turn = 800;

/// This thread's calls of operator new so far.
[[nodiscard]] std::int64_t allocations();

/// With no display.
void start_sdl();

Experiment nanoseconds_of(auto call) {
    return [=]() -> Figures {
        constexpr int calls = 200'000;
        const std::int64_t start = now_ns();
        for (int i = 0; i < calls; ++i) {
            call();
        }
        return {static_cast<double>(now_ns() - start) / calls};
    };
}

} // namespace inputd::bench
