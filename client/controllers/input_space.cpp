#include <inputd/input_space.hpp>

#include <inputd/error.hpp>

#include <cmath>
#include <optional>

namespace inputd {
namespace {

/// The unit vector along the ground as (x, z), unless `axis` is vertical but for rounding.
std::optional<Vec2> flatten(Vec3 axis) {
    const float length = std::hypot(axis.x, axis.z);
    if (!(length > 1e-4F * std::abs(axis.y))) {
        return std::nullopt;
    }
    return Vec2{axis.x / length, axis.z / length};
}

} // namespace

Vec3 WorldXZSpace::to_world(Vec2 move) const { return {move.x, 0, move.y}; }

ViewFlattenedSpace::ViewFlattenedSpace(std::function<CameraBasis()> camera)
    : camera_(std::move(camera)) {
    if (!camera_) {
        throw Error("a ViewFlattenedSpace needs a camera");
    }
}

Vec3 ViewFlattenedSpace::to_world(Vec2 move) const {
    const CameraBasis camera = camera_();
    const std::optional<Vec2> side = flatten(camera.right);
    std::optional<Vec2> ahead = flatten(camera.forward);
    if (!ahead && (ahead = flatten(camera.up)) && camera.forward.y > 0) {
        ahead = *ahead * -1; // Looking up, the top of the screen is behind.
    }
    const Vec2 right = side.value_or(ahead ? Vec2{ahead->y, -ahead->x} : Vec2{1, 0});
    const Vec2 forward = ahead.value_or(Vec2{-right.y, right.x});
    const Vec2 ground = right * move.x + forward * move.y;
    return {ground.x, 0, ground.y};
}

} // namespace inputd
