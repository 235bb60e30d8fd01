#include "client/combat/move_history.hpp"

#include <algorithm>

namespace inputd::detail {
namespace {

Direction as_faced(Direction direction, Facing facing) {
    const int number = static_cast<int>(direction);
    const int column = (number - 1) % 3; // Of the keypad.
    return facing == Facing::Right ? direction : static_cast<Direction>(number + 2 - 2 * column);
}

} // namespace

void MoveHistory::feed(Vec2 level, Time time) {
    level_ = level;
    if (const Direction direction = direction_of(level); direction != steps_[0].direction) {
        std::shift_right(steps_.begin(), steps_.end(), 1);
        steps_[0] = {direction, time};
    }
}

bool MoveHistory::matches(const AllowedInput& input, Facing facing, Time time,
                          Time used_until) const {
    const std::vector<Direction>& wanted = input.sequence;
    if (wanted.size() <= 1) {
        return wanted.empty() || as_faced(wanted[0], facing) == steps_[0].direction;
    }
    // Going back and taking each direction as soon as it is seen finds the latest beginning.
    auto next = wanted.rbegin();
    Time left = time;
    for (const Step& step : steps_) {
        if (left <= used_until || time - left > input.within) {
            break;
        }
        if (step.direction == as_faced(*next, facing) && ++next == wanted.rend()) {
            return true;
        }
        left = step.since;
    }
    return false;
}

} // namespace inputd::detail
