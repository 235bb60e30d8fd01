#pragma once

#include "client/manager/layout.hpp"

#include <span>
#include <vector>

namespace inputd::detail {

/// Gives a frame's button edges in the manager's current layout, whether the frame lists them,
/// has masks alone, or was made under an earlier map.
class EdgeReader {
public:
    /// `translation` is null if the frame's `layout` is the current one. Valid until the next call.
    [[nodiscard]] std::span<const ButtonEdge> read(const InputFrame& frame,
                                                   const std::shared_ptr<const Layout>& layout,
                                                   const Translation* translation);

private:
    void read_masks(const InputFrame& frame);

    void move_held_to(const std::shared_ptr<const Layout>& layout);

    ButtonMask held_;
    std::shared_ptr<const Layout> held_under_;
    std::vector<ButtonEdge> from_masks_;
    std::vector<ButtonEdge> translated_;
};

} // namespace inputd::detail
