#pragma once

#include <inputd/binding.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace inputd {

/// The player's changes: for each changed "Map/Action", all the bindings that it now has.
using Rebinds = std::map<std::string, std::vector<Binding>, std::less<>>;

/// A missing file holds none. Throws Error with the file, the line and the cause.
[[nodiscard]] Rebinds read_rebinds(const std::filesystem::path& file);

[[nodiscard]] Rebinds parse_rebinds(std::string_view text, const std::filesystem::path& file);

/// Replaces the file atomically, creating its folder. Throws Error, leaving the old file whole.
void write_rebinds(const std::filesystem::path& file, const Rebinds& rebinds);

} // namespace inputd
