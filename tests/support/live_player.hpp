#pragma once

#include "tests/support/callbacks.hpp"
#include "tests/support/process.hpp"

namespace inputd::test {

/// A Player on a real socket, which waits for conditions.
struct LivePlayer : Player {
    using Player::Player;

    /// Polls until the condition holds. False if it never did.
    [[nodiscard]] bool until(const std::function<bool()>& condition) {
        return eventually([&] {
            input.poll();
            motion = motion + state().motion("Player/Look");
            return condition();
        });
    }
    [[nodiscard]] bool reaches(StatusCode code) {
        return until([&] { return input.status().code == code; });
    }
    /// Waits for this many more edges, and returns all that was heard.
    std::string next(std::size_t edges) {
        awaited_ += edges;
        std::ignore = until([&] { return heard.buttons.size() >= awaited_; });
        return heard.take();
    }

    Vec2 motion; ///< All of Player/Look's so far.

private:
    std::size_t awaited_ = 0;
};

} // namespace inputd::test
