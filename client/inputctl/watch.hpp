#pragma once

#include <string>

namespace inputd::ctl {

struct WatchOptions {
    std::string socket{};
    std::string map{};
    bool raw = false;
    bool json = false;
    bool once = false;
};

/// Prints what one controller receives. Returns the exit status.
int watch(const WatchOptions& options);

} // namespace inputd::ctl
