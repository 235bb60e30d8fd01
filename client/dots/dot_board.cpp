#include "client/dots/dot_board.hpp"

#include <inputd/error.hpp>

#include <algorithm>
#include <utility>

namespace inputd::detail {

void DotBoard::set(std::string_view key, bool on) {
    for (DotJournal* journal : journals) {
        journal->note_set(key, on);
    }
    tree_.set(key, on, [&](const DotTree::Node& node) {
        if (heard(*node.key)) {
            pending_.push_back({node.state(), last_id_});
        }
    });
}

void DotBoard::clear_all() {
    for (DotJournal* journal : journals) {
        journal->note_clear_all();
    }
    replace({});
}

void DotBoard::replace(DotTree tree) {
    std::swap(tree_, tree);
    const auto flags = [](const DotTree::Node* node) {
        return node != nullptr ? std::pair(node->self_on, node->active_children > 0)
                               : std::pair(false, false);
    };
    std::vector<std::pair<std::ptrdiff_t, RedDotState>> changes;
    const auto add = [&](RedDotState state) {
        changes.emplace_back(-std::count(state.key.begin(), state.key.end(), '.'),
                             std::move(state));
    };
    for (const auto& [key, node] : tree_.nodes()) {
        if (heard(key) && flags(&node) != flags(tree.find(key))) {
            add(node.state());
        }
    }
    for (const auto& [key, node] : tree.nodes()) {
        if (node.is_on() && heard(key) && tree_.find(key) == nullptr) {
            add({key});
        }
    }
    std::sort(changes.begin(), changes.end(), [](const auto& a, const auto& b) {
        return std::tie(a.first, a.second.key) < std::tie(b.first, b.second.key);
    });
    for (auto& change : changes) {
        pending_.push_back({std::move(change.second), last_id_});
    }
}

void DotBoard::tell(const Pending& event, std::exception_ptr& failure) {
    const auto call = [&](const RedDotHandler& handler) {
        try {
            handler(event.state);
        } catch (...) {
            failure = failure ? failure : std::current_exception();
        }
    };
    if (watcher_) {
        call(watcher_);
    }
    // Any handler may change the table, so each step looks its place up again.
    for (std::uint64_t told = 0; !closed_;) {
        const auto handlers = handlers_.find(event.state.key);
        if (handlers == handlers_.end()) {
            return;
        }
        const auto next = handlers->second.upper_bound(told);
        if (next == handlers->second.end() || next->first > event.last_subscriber) {
            return;
        }
        told = next->first;
        const std::shared_ptr<const RedDotHandler> handler = next->second;
        call(*handler);
    }
}

void DotBoard::deliver() {
    if (pending_.empty() || std::exchange(delivering_, true)) {
        return;
    }
    const auto alive = shared_from_this(); // A handler may destroy the view.
    std::exception_ptr failure;
    for (; !pending_.empty(); pending_.pop_front()) {
        tell(pending_.front(), failure);
    }
    delivering_ = false;
    if (failure) {
        std::rethrow_exception(failure);
    }
}

std::uint64_t DotBoard::subscribe(std::optional<const void*> owner, std::string_view key,
                                  RedDotHandler handler) {
    if (!handler) {
        throw Error("a red-dot handler cannot be empty");
    }
    const std::uint64_t id = ++last_id_;
    handlers_[std::string(key)][id] = std::make_shared<const RedDotHandler>(std::move(handler));
    keys_by_id_[id] = key;
    if (owner) {
        by_owner_[*owner].push_back(id);
    }
    return id;
}

void DotBoard::unsubscribe(std::uint64_t id) {
    const auto key = keys_by_id_.extract(id);
    if (key.empty()) {
        return;
    }
    const auto handlers = handlers_.find(key.mapped());
    // It is destroyed last, since what it holds may unsubscribe in turn.
    const auto leaving = handlers->second.extract(id);
    if (handlers->second.empty()) {
        handlers_.erase(handlers);
    }
}

void DotBoard::unsubscribe_owner(const void* owner) {
    if (const auto ids = by_owner_.extract(owner)) {
        for (const std::uint64_t id : ids.mapped()) {
            unsubscribe(id);
        }
    }
}

} // namespace inputd::detail
