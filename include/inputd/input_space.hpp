#pragma once

#include <inputd/export.h>
#include <inputd/vec.hpp>

#include <functional>

namespace inputd {

/// Turns a Move value into a direction in a world whose y is up.
class INPUTD_API InputSpace {
public:
    InputSpace() = default;
    InputSpace(const InputSpace&) = default;
    InputSpace& operator=(const InputSpace&) = default;
    virtual ~InputSpace() = default;

    [[nodiscard]] virtual Vec3 to_world(Vec2 move) const = 0;
};

/// (x, y) becomes (x, 0, y).
class INPUTD_API WorldXZSpace final : public InputSpace {
public:
    [[nodiscard]] Vec3 to_world(Vec2 move) const override;
};

/// A camera's axes in the world. They need not have unit length.
struct CameraBasis {
    Vec3 right{1, 0, 0};
    Vec3 forward{0, 0, 1};
    /// Stands in for forward when the camera looks straight down or up. If left zero, forward is
    /// then right turned a quarter, as +x turns to +z.
    Vec3 up{};
};

/// Moves relative to a camera, along the ground.
class INPUTD_API ViewFlattenedSpace final : public InputSpace {
public:
    /// `camera` is asked at each to_world().
    explicit ViewFlattenedSpace(std::function<CameraBasis()> camera);

    [[nodiscard]] Vec3 to_world(Vec2 move) const override;

private:
    std::function<CameraBasis()> camera_;
};

} // namespace inputd
