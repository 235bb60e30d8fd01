#include <inputd/direction.hpp>

#include <cmath>

namespace inputd {

Direction direction_of(Vec2 level) {
    constexpr float least_length = 0.3F;
    constexpr float half_sector_slope = 0.41421356F; // tan(22.5 degrees)
    if (!(level.x * level.x + level.y * level.y >= least_length * least_length)) {
        return Direction::Neutral;
    }
    const auto side = [](float along, float across) {
        if (std::abs(along) <= std::abs(across) * half_sector_slope) {
            return 0;
        }
        return along > 0 ? 1 : -1;
    };
    return static_cast<Direction>(5 + side(level.x, level.y) + 3 * side(level.y, level.x));
}

} // namespace inputd
