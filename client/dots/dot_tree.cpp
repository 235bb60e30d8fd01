#include "client/dots/dot_tree.hpp"

namespace inputd::detail {

const DotTree::Node* DotTree::find(std::string_view key) const {
    const auto found = nodes_.find(key);
    return found != nodes_.end() ? &found->second : nullptr;
}

DotTree::Node& DotTree::ensure(std::string_view key) {
    if (const auto found = nodes_.find(key); found != nodes_.end()) {
        return found->second;
    }
    const std::size_t dot = key.rfind('.');
    Node* parent = dot != std::string_view::npos ? &ensure(key.substr(0, dot)) : nullptr;
    auto& [name, node] = *nodes_.emplace(key, Node{parent}).first;
    node.key = &name;
    return node;
}

std::vector<RedDotState> DotTree::states() const {
    std::vector<RedDotState> all;
    all.reserve(nodes_.size());
    for (const auto& entry : nodes_) {
        all.push_back(entry.second.state());
    }
    return all;
}

} // namespace inputd::detail
