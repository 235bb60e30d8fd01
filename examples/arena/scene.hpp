#pragma once

#include "canvas.hpp"
#include "party.hpp"

namespace arena {

inline constexpr Vec2 scene_size{720, 540};

/// The ring from above, turned with the camera, and each player's place in their combo.
void draw_scene(Canvas& canvas, const World& world, const Party& party);

} // namespace arena
