#pragma once

#include <inputd/vec.hpp>

#include <cmath>
#include <ostream>

namespace inputd {

inline std::ostream& operator<<(std::ostream& out, Vec2 value) {
    return out << '(' << value.x << ", " << value.y << ')';
}

namespace test {

/// Equal to a Vec2 within a thousandth.
struct Near {
    double x = 0;
    double y = 0;

    friend bool operator==(Vec2 value, Near near) {
        return std::abs(value.x - near.x) < 1e-3 && std::abs(value.y - near.y) < 1e-3;
    }
    friend std::ostream& operator<<(std::ostream& out, Near near) {
        return out << "about (" << near.x << ", " << near.y << ')';
    }
};

} // namespace test
} // namespace inputd
