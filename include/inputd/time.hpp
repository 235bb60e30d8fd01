#pragma once

#include <chrono>

namespace inputd {

using Duration = std::chrono::microseconds;

/// A moment on CLOCK_MONOTONIC, the clock with which the kernel stamps input.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

[[nodiscard]] inline Time monotonic_now() {
    return std::chrono::time_point_cast<Duration>(std::chrono::steady_clock::now());
}

} // namespace inputd
