#pragma once

#include <inputd/export.h>
#include <inputd/vec.hpp>

#include <cstdint>

namespace inputd {

/// The eight-way direction of an axis's level, numbered like a numeric keypad.
enum class Direction : std::uint8_t {
    DownLeft = 1,
    Down,
    DownRight,
    Left,
    Neutral,
    Right,
    UpLeft,
    Up,
    UpRight,
};

/// Neutral for NaN and for a length under 0.3; otherwise one of eight equal sectors, +y up.
[[nodiscard]] INPUTD_API Direction direction_of(Vec2 level);

} // namespace inputd
