#pragma once

#include <inputd/error.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace inputd::test {

/// Each target defines this. It may throw Error, and nothing else.
void fuzz(std::string_view input);

} // namespace inputd::test

// NOLINTNEXTLINE(misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        inputd::test::fuzz({reinterpret_cast<const char*>(data), size});
    } catch (const inputd::Error&) {
        return 0;
    }
    return 0;
}
