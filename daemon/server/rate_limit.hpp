#pragma once

#include <inputd/time.hpp>

#include <algorithm>
#include <cstddef>

namespace inputd {

/// Allows a steady rate of messages, and a burst of four seconds' worth.
class RateLimit {
public:
    static constexpr std::size_t per_second = 5000;

    /// False once the sender is past the limit.
    [[nodiscard]] bool spend(std::size_t messages, Time now) {
        constexpr Duration each(1'000'000 / per_second);
        paid_until_ = std::max(paid_until_, now) + each * static_cast<Duration::rep>(messages);
        return paid_until_ - now <= std::chrono::seconds(4);
    }

private:
    Time paid_until_{};
};

} // namespace inputd
