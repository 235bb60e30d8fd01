#pragma once

#include "schema/codec.hpp"

#include <vector>

namespace inputd::test {

/// A valid message with the input's edits: each is two bytes of place and one of value. Random
/// bytes seldom get past the framing, and this needs no binary seeds that a new field would
/// outdate.
inline std::vector<std::byte> edited(Bytes message, std::string_view edits) {
    std::vector<std::byte> bytes(message.begin(), message.end());
    const auto at = [&](std::size_t i) { return static_cast<unsigned char>(edits[i]); };
    for (; edits.size() >= 3; edits.remove_prefix(3)) {
        bytes[(at(0) + 256U * at(1)) % bytes.size()] = std::byte{at(2)};
    }
    return bytes;
}

inline Bytes as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

} // namespace inputd::test
