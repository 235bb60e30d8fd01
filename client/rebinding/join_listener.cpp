#include <inputd/join_listener.hpp>

#include "client/manager/engine.hpp"

#include <deque>
#include <set>

namespace inputd {

struct [[gnu::visibility("hidden")]] JoinListener::Impl final : detail::KeyListener {
    explicit Impl(const detail::DeviceList& present) : devices(present) {}

    void on_key(const KeyEvent& event) override {
        // Not a stick or a wheel: a pad that drifts or gets bumped is no player.
        if (event.pressed && event.cause == Cause::Input &&
            shape_of(event.control) == ControlShape::Digital &&
            joined.insert(event.device).second) {
            const DeviceInfo* device = devices.find(event.device);
            waiting.push_back(device != nullptr ? *device : DeviceInfo{event.device});
        }
    }

    bool listening(Time /*now*/) override { return wanted; }

    const detail::DeviceList& devices; ///< Used only while the engine calls.
    std::set<DeviceId> joined;
    std::deque<DeviceInfo> waiting;
    bool wanted = true;
};

JoinListener::JoinListener(InputManager& lobby)
    : impl_(std::make_shared<Impl>(detail::Engine::of(lobby)->tracker().devices)) {
    detail::Engine::of(lobby)->add_listener(impl_);
}

JoinListener::JoinListener(JoinListener&&) noexcept = default;

JoinListener& JoinListener::operator=(JoinListener&& other) noexcept {
    JoinListener leaving(std::move(other));
    std::swap(impl_, leaving.impl_);
    return *this;
}

JoinListener::~JoinListener() {
    if (impl_) {
        impl_->wanted = false;
    }
}

std::optional<DeviceInfo> JoinListener::next() {
    if (impl_->waiting.empty()) {
        return std::nullopt;
    }
    DeviceInfo device = std::move(impl_->waiting.front());
    impl_->waiting.pop_front();
    return device;
}

void JoinListener::forget(DeviceId device) { impl_->joined.erase(device); }

} // namespace inputd
