#include <inputd/input_controller.hpp>

#include "client/controllers/dispatcher.hpp"
#include "core/base/thread_exit.hpp"

#include <inputd/error.hpp>

#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace inputd {

InputController::InputController() : state_(std::make_unique<detail::ControllerState>()) {
    state_->space = std::make_shared<WorldXZSpace>();
}

InputController::~InputController() {
    detail::Dispatcher::remove(*this);
    if (state_->resting != nullptr) {
        state_->resting->destroyed = true;
    }
}

void InputController::set_input_enabled(bool enabled) {
    if (state_->enabled == enabled) {
        return;
    }
    state_->enabled = enabled;
    if (state_->dispatcher != nullptr) {
        state_->dispatcher->note_switch(*state_->registration);
    }
    if (!enabled && state_->hooks != nullptr) {
        state_->hooks->on_suspend();
    }
}

void InputController::rest_and_disable() {
    set_input_enabled(false);
    if (state_->resting != nullptr) {
        return;
    }
    std::vector<ButtonEvent> releases;
    // With no manager, nobody knows what it was last told.
    bool moves = true;
    bool looks = true;
    if (detail::Registration* told = state_->registration) {
        releases = std::exchange(told->missed_releases, {});
        releases.insert(releases.end(), told->down.begin(), told->down.end());
        told->down.clear();
        for (ButtonEvent& release : releases) {
            release.time = state_->dispatcher->now();
            release.cause = Cause::ContextSwitch;
            release.pressed = false;
            release.lead = {};
        }
        const auto stop = [](std::optional<Vec2>& last) {
            return last && std::exchange(*last, Vec2{}) != Vec2{};
        };
        moves = stop(told->move.last);
        looks = stop(told->look.last);
    }

    const auto rest = std::make_unique<detail::RestInProgress>();
    state_->resting = rest.get();
    std::exception_ptr failure;
    const auto call = [&](bool is_due, const auto& callback) {
        try {
            if (is_due && !rest->destroyed && !rest->retired) {
                callback();
            }
        } catch (...) {
            keep_exception(failure);
        }
    };
    // The names in the events go with the manager.
    for (const ButtonEvent& release : releases) {
        call(!rest->destroyed && manager() != nullptr, [&] { on_button_release(release); });
    }
    call(moves, [this] { on_move({}); });
    call(looks, [this] { on_look({}); });
    if (!rest->destroyed) {
        state_->resting = nullptr;
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

bool InputController::input_enabled() const { return state_->enabled; }

void InputController::set_epsilon(float epsilon) {
    if (!(epsilon >= 0)) {
        throw Error("epsilon must be a number, and not negative");
    }
    state_->epsilon = epsilon;
    if (state_->dispatcher != nullptr) {
        state_->dispatcher->note_change();
    }
}

void InputController::set_input_space(std::shared_ptr<const InputSpace> space) {
    if (!space) {
        throw Error("a controller's input space cannot be null");
    }
    state_->space = std::move(space);
}

const InputSpace& InputController::input_space() const { return *state_->space; }

InputManager* InputController::manager() const {
    return state_->dispatcher != nullptr ? state_->dispatcher->owner() : nullptr;
}

} // namespace inputd
