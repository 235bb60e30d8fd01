#include <inputd/fixed_step_view.hpp>

#include "client/manager/engine.hpp"

namespace inputd {

struct FixedStepView::Impl {
    explicit Impl(std::shared_ptr<detail::World> world) : window(std::move(world)) {
        window.world->collectors.push_back(&unseen);
    }
    ~Impl() { std::erase(window.world->collectors, &unseen); }

    detail::StateWindow window;
    detail::Changes unseen;
};

FixedStepView::FixedStepView(InputManager& input)
    : impl_(std::make_unique<Impl>(detail::Engine::of(input)->world())) {}
FixedStepView::FixedStepView(FixedStepView&&) noexcept = default;
FixedStepView& FixedStepView::operator=(FixedStepView&&) noexcept = default;
FixedStepView::~FixedStepView() = default;

const InputState& FixedStepView::step() {
    std::swap(impl_->window.changes, impl_->unseen);
    impl_->unseen.clear();
    return impl_->window.state;
}

} // namespace inputd
