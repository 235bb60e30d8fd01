#pragma once

#include "daemon/server/access.hpp"
#include "daemon/server/client.hpp"

#include <span>

namespace inputd {

/// The rules of access, device choice, focus and capture. The first row that fits decides:
///
///   its user may not read the seat    Closed        Cause::Access
///   it chose other devices            Closed        Cause::Unplug
///   it has no focus                   Background    Cause::Focus
///   another client holds the device   Background    Cause::Capture
///   it has no pointer focus           NoPointer     Cause::Focus
class Sharing {
public:
    struct Verdict {
        Gate gate = Gate::Open;
        Cause cause = Cause::Input;
    };

    Sharing(const Access& access, std::span<Client* const> clients);

    [[nodiscard]] Verdict judge(const Client& client, const PluggedDevice& device) const;
    /// `devices` are those present.
    [[nodiscard]] Status status(const Client& client,
                                std::span<const PluggedDevice* const> devices) const;

private:
    /// Whether a capture that is newer than the client's own, if it has one, fits the test.
    [[nodiscard]] bool outranked(const Client& client, const auto& covers) const;

    const Access& access_;
    std::vector<const Client*> holders_; ///< Of the captures that count, newest first.
};

} // namespace inputd
