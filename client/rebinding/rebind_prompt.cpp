#include <inputd/rebind_prompt.hpp>

#include "client/manager/engine.hpp"
#include "client/rebinding/choice.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace inputd {

struct [[gnu::visibility("hidden")]] RebindPrompt::Impl final : detail::KeyListener {
    void on_key(const KeyEvent& event) override {
        if (state != PromptState::Waiting) {
            if (!event.pressed && event.control == answer) {
                answer = Control::None;
            }
            return;
        }
        const Control modifier = chords ? either_side(event.control) : Control::None;
        const bool counted =
            std::find(modifiers.begin(), modifiers.end(), event.control) != modifiers.end();
        if (event.time > deadline) {
            state = PromptState::TimedOut;
        } else if (!event.pressed) {
            std::erase(modifiers, event.control);
            if (counted && event.cause == Cause::Input) {
                choose(event.control);
            }
        } else if (event.cause != Cause::Input) {
            return;
        } else if (std::find(cancel.begin(), cancel.end(), event.control) != cancel.end()) {
            state = PromptState::Cancelled;
            answer = event.control;
        } else if (modifier != Control::None) {
            modifiers.push_back(event.control);
        } else {
            choose(event.control);
            answer = event.control;
        }
    }

    [[nodiscard]] bool exclusive() const override { return true; }

    [[nodiscard]] Time expiry() const override {
        return state == PromptState::Waiting ? deadline : Time::max();
    }

    bool listening(Time now) override {
        if (state == PromptState::Waiting && now > deadline) {
            state = PromptState::TimedOut;
        }
        return state == PromptState::Waiting || answer != Control::None;
    }

    void choose(Control control) {
        state = PromptState::Chosen;
        choice = Binding(control);
        for (const Control held : modifiers) {
            choice.modifiers.push_back(either_side(held));
        }
        std::sort(choice.modifiers.begin(), choice.modifiers.end());
        choice.modifiers.erase(std::unique(choice.modifiers.begin(), choice.modifiers.end()),
                               choice.modifiers.end());
    }

    [[nodiscard]] std::shared_ptr<detail::Engine> engine_once_chosen() const {
        auto alive = engine.lock();
        if (state != PromptState::Chosen || !alive) {
            throw Error("the prompt for " + quote(action) +
                        (alive ? " has no choice" : " has lost its manager"));
        }
        return alive;
    }

    std::weak_ptr<detail::Engine> engine;
    std::string action;
    std::vector<Control> cancel;
    std::optional<Direction> part;
    bool chords = false;
    Time deadline{};

    PromptState state = PromptState::Waiting;
    std::vector<Control> modifiers; ///< Pressed since the prompt began, and still down.
    Control answer = Control::None; ///< The key that ended the prompt, until it is let go.
    Binding choice;
};

RebindPrompt::RebindPrompt(InputManager& input, ActionRef action, PromptOptions options)
    : impl_(std::make_shared<Impl>()) {
    detail::check_part(action.name(), detail::require_action(input.actions(), action),
                       options.part);
    const auto& engine = detail::Engine::of(input);
    // The state's time may be old, in a program that sleeps between inputs.
    const Time now = std::max(input.state().time(), engine->source().complete_until());
    impl_->engine = engine;
    impl_->action = action.name();
    impl_->cancel = std::move(options.cancel);
    impl_->part = options.part;
    impl_->chords = options.chords && !options.part;
    impl_->deadline = now + std::min(options.timeout, Time::max() - now);
    engine->add_listener(impl_);
}

RebindPrompt::RebindPrompt(RebindPrompt&&) noexcept = default;

RebindPrompt& RebindPrompt::operator=(RebindPrompt&& other) noexcept {
    RebindPrompt leaving(std::move(other));
    std::swap(impl_, leaving.impl_);
    return *this;
}

// The engine keeps the listener until the answer is let go.
RebindPrompt::~RebindPrompt() { cancel(); }

PromptState RebindPrompt::state() const { return impl_->state; }

void RebindPrompt::cancel() {
    if (impl_ && impl_->state == PromptState::Waiting) {
        impl_->state = PromptState::Cancelled;
    }
}

const Binding& RebindPrompt::choice() const {
    static_cast<void>(impl_->engine_once_chosen());
    return impl_->choice;
}

std::vector<std::string> RebindPrompt::conflicts() const {
    return detail::find_conflicts(impl_->engine_once_chosen()->table(), impl_->action,
                                  impl_->choice, impl_->part);
}

void RebindPrompt::apply() {
    const auto engine = impl_->engine_once_chosen();
    const Action& action = detail::require_action(*engine->table().source(), impl_->action);
    detail::check_part(impl_->action, action, impl_->part);
    engine->set_bindings(impl_->action, detail::with_choice(action, impl_->choice, impl_->part));
}

} // namespace inputd
