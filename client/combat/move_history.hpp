#pragma once

#include <inputd/combat_buffer.hpp>

#include <array>
#include <cstddef>

namespace inputd::detail {

/// Move's level now, and the last directions that it went through.
class MoveHistory {
public:
    static constexpr std::size_t longest_sequence = 16;

    void feed(Vec2 level, Time time);
    [[nodiscard]] Vec2 level() const { return level_; }

    /// Whether the input's sequence was made in time for a button at `time`. It must have begun
    /// in a direction that was left after `used_until`, so that one motion serves one move.
    [[nodiscard]] bool matches(const AllowedInput& input, Facing facing, Time time,
                               Time used_until) const;

private:
    struct Step {
        Direction direction = Direction::Neutral;
        Time since = Time::min();
    };

    Vec2 level_{};
    std::array<Step, 3 * longest_sequence> steps_{}; ///< Newest first.
};

} // namespace inputd::detail
