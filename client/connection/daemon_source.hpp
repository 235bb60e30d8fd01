#pragma once

#include <inputd/input_source.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace inputd {

/// Frames from the daemon. An empty name stands for the program's own.
[[nodiscard]] std::shared_ptr<InputSource> make_daemon_source(std::string_view socket,
                                                              std::string name);

} // namespace inputd
