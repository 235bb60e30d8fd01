#pragma once

#include "client/manager/layout.hpp"

#include <span>
#include <vector>

namespace inputd::detail {

/// Gives a frame's button edges in the manager's current layout, whether the frame lists them,
/// has masks alone, or was made under an earlier map.
class EdgeReader {
public:
    /// `translation` is null if `made_under` is the current layout. Valid until the next call.
    [[nodiscard]] std::span<const ButtonEdge>
    read(const InputFrame& frame, const Layout& made_under, const Translation* translation);

private:
    void read_masks(const InputFrame& frame);

    ButtonMask held_;
    std::vector<ButtonEdge> from_masks_;
    std::vector<ButtonEdge> translated_;
};

} // namespace inputd::detail
