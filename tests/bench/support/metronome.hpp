#pragma once

#include <chrono>
#include <thread>

namespace inputd::bench {

/// Keeps a rate: after a late beat, the following ones come early.
class Metronome {
public:
    explicit Metronome(int per_second) : period_(1'000'000'000 / per_second) {}
    void wait() { std::this_thread::sleep_until(next_ += period_); }

private:
    std::chrono::nanoseconds period_;
    std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now();
};

} // namespace inputd::bench
