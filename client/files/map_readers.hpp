#pragma once

#include <inputd/action_map.hpp>

#include <filesystem>
#include <string_view>

/// Both return a checked map, or throw Error with the place and the cause.
namespace inputd {

[[nodiscard]] ActionMap read_toml_map(std::string_view text, const std::filesystem::path& file);
[[nodiscard]] ActionMap read_unity_map(std::string_view text, const std::filesystem::path& file);

} // namespace inputd
