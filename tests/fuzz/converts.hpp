#pragma once

#include <inputd/error.hpp>
#include <inputd/map_file.hpp>

namespace inputd::test {

/// A map that loaded must also load from its own TOML.
inline void check_converts(const ActionMap& map) {
    try {
        std::ignore = parse_action_map(to_toml(map));
    } catch (const Error& error) {
        throw std::logic_error(error.what());
    }
}

} // namespace inputd::test
