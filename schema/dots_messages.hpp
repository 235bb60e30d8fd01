#pragma once

#include <cstdint>

namespace inputd {

/// Red-dot traffic, in either direction.
struct DotsMessage {
    std::uint64_t sequence = 0;

    friend bool operator==(const DotsMessage&, const DotsMessage&) = default;
};

} // namespace inputd
