#pragma once

#include "tests/bench/support/table.hpp"

/// Each measures a group of rows, and adds them to the table.
namespace inputd::bench {

void latency(const Table& table);
void loaded_latency(const Table& table);
void latency_stages(const Table& table);

void daemon_cpu(const Table& table);
void client_cpu(const Table& table);
void many_clients(const Table& table);
void empty_poll(const Table& table);

void frame_footprint(const Table& table);
void idle_daemon(const Table& table);

void instruction_counts(const Table& table);
void late_dots(const Table& table);

} // namespace inputd::bench
