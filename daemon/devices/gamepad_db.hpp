#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inputd {

/// SDL's gamepad mapping lines, by device.
class GamepadDb {
public:
    /// Adds lines, which override earlier ones. Returns "origin:line: cause" for each broken line.
    std::vector<std::string> add(std::string_view lines, std::string_view origin);
    /// The same from a file. Throws Error if it cannot be read.
    std::vector<std::string> add_file(const std::string& path);
};

} // namespace inputd
