#pragma once

#include <cstdint>

namespace inputd::detail {

/// Which actions new input may reach. Releases always arrive.
enum class Reach : std::uint8_t { Nothing, Background, Everything };

[[nodiscard]] constexpr bool reaches(Reach reach, bool background_action) {
    return reach == Reach::Everything || (reach == Reach::Background && background_action);
}

} // namespace inputd::detail
