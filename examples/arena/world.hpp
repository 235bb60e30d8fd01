#pragma once

#include <inputd/input_space.hpp>
#include <inputd/red_dots.hpp>

#include <cmath>
#include <vector>

namespace arena {

/// What the fighters share. Places are on the ground: x, and z as y.
struct World {
    static constexpr float radius = 8;

    struct Dummy {
        inputd::Vec2 place{};
        int health = 3;
    };

    [[nodiscard]] inputd::CameraBasis camera() const {
        return {.right = {std::cos(yaw), 0, -std::sin(yaw)},
                .forward = {std::sin(yaw), -1, std::cos(yaw)}};
    }

    float yaw = 0;
    std::vector<Dummy> dummies{{{0, 4}}, {{-5, 1}}, {{5, 2}}, {{3, -5}}};
    inputd::RedDotManager dots{};
};

} // namespace arena
