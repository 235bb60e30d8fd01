#pragma once

#include <inputd/red_dots.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace inputd::detail {

/// A hash table that a string_view can look into.
struct KeyHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view key) const {
        return std::hash<std::string_view>()(key);
    }
};
template <class Value>
using KeyMap = std::unordered_map<std::string, Value, KeyHash, std::equal_to<>>;

/// The flags of every key. Keys are already checked. No node knows its children: each counts those
/// that are on, so only +1 or -1 travels up.
class DotTree {
public:
    struct Node {
        Node* parent = nullptr;
        const std::string* key = nullptr;
        std::uint32_t active_children = 0;
        bool self_on = false;
        bool named = false; ///< It was set itself, and is not just a parent.

        [[nodiscard]] bool is_on() const { return self_on || active_children > 0; }
        [[nodiscard]] RedDotState state() const {
            return {*key, is_on(), self_on, active_children > 0};
        }
    };

    DotTree() = default;
    DotTree(DotTree&&) = default;
    DotTree& operator=(DotTree&&) = default;
    ~DotTree() = default;

    [[nodiscard]] const Node* find(std::string_view key) const;
    /// Creates the key and its parents. Calls changed(node) for each whose flags changed, child
    /// first.
    void set(std::string_view key, bool on, const auto& changed) {
        Node* node = &ensure(key);
        node->named = true;
        if (node->self_on == on) {
            return;
        }
        node->self_on = on;
        changed(*node);
        for (bool flipped = node->active_children == 0; flipped && node->parent != nullptr;) {
            node = node->parent;
            if (on ? ++node->active_children != 1 : --node->active_children != 0) {
                return;
            }
            changed(*node);
            flipped = !node->self_on;
        }
    }

    [[nodiscard]] const KeyMap<Node>& nodes() const { return nodes_; }
    /// In no order.
    [[nodiscard]] std::vector<RedDotState> states() const;

private:
    Node& ensure(std::string_view key);

    KeyMap<Node> nodes_;
};

} // namespace inputd::detail
