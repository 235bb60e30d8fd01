#include "tests/support/catch.hpp"
#include "tests/support/pipe_daemon.hpp"

#include <inputd/inputd.h>

namespace inputd::test {

TEST_CASE("the C API delivers actions and events and obeys contexts and focus") {
    const PipeDaemon daemon;
    const std::string socket = daemon.socket();
    inputd_options options{};
    options.size = sizeof options;
    options.socket = socket.c_str();
    options.map_text = "[Player]\nJump = 'Space'\nLook = 'Mouse.Delta'\n[UI]\nSubmit = 'Space'";
    inputd_error error{};
    const std::unique_ptr<inputd_manager, void (*)(inputd_manager*)> owner(
        inputd_connect(&options, &error), inputd_destroy);
    inputd_manager* input = owner.get();
    REQUIRE(input != nullptr);
    const auto reaches = [&](inputd_status status) {
        return eventually([&] {
            return inputd_poll(input, &error) && inputd_get_status(input, nullptr) == status;
        });
    };
    REQUIRE(reaches(INPUTD_STATUS_ACTIVE));

    inputd_action_state state{};
    daemon.device().report({{EV_KEY, KEY_SPACE, 1}, {EV_REL, REL_X, 9}});
    REQUIRE(eventually([&] {
        return inputd_poll(input, &error) &&
               inputd_get_action(input, "Player/Jump", &state, &error) && state.just_pressed;
    }));
    CHECK(std::string(inputd_get_event(input, 0)->name) == "Player/Jump");
    CHECK(inputd_get_event(input, 1) == nullptr);
    CHECK((inputd_get_action(input, "Player/Look", &state, &error) && state.motion_x == 9));

    CHECK((inputd_set_context(input, INPUTD_CONTEXT_UI, &error) && inputd_poll(input, &error)));
    CHECK(inputd_get_event(input, 0)->cause == INPUTD_CAUSE_CONTEXT_SWITCH);
    CHECK(inputd_set_focused(input, false, &error));
    CHECK(reaches(INPUTD_STATUS_UNFOCUSED));
    CHECK_FALSE(inputd_get_action(input, "Player/Fly", &state, &error));
    CHECK_THAT(std::string(error.message), has_text("Player/Fly"));
}

TEST_CASE("the C API turns errors into results") {
    inputd_options options{};
    options.size = sizeof options;
    options.map_text = "[Player]\nJump = 'Spce'";
    inputd_error error{};
    CHECK(inputd_connect(&options, &error) == nullptr);
    CHECK_THAT(std::string(error.message), has_text("Space"));
    CHECK(inputd_connect(&options, nullptr) == nullptr);
    CHECK_FALSE(inputd_poll(nullptr, &error));
}

TEST_CASE("the C API shares and mirrors red dots") {
    const PipeDaemon daemon;
    inputd_error error{};
    inputd_dots* host = inputd_dots_create("game", daemon.socket().c_str(), &error);
    inputd_dots* mirror = inputd_dots_mirror("game", daemon.socket().c_str(), &error);
    bool lit = false;
    const inputd_dot_handler handler = [](const char*, const inputd_dot_state* state, void* flag) {
        *static_cast<bool*>(flag) = state->is_on;
    };
    CHECK(inputd_dots_subscribe(mirror, &lit, "mail", handler, &error));
    CHECK(inputd_dots_set(host, "mail.reward", true, &error));
    CHECK_FALSE(inputd_dots_set(host, "mail..reward", true, &error));
    CHECK_FALSE(inputd_dots_set(mirror, "mail", true, &error));
    CHECK(eventually(
        [&] { return inputd_dots_poll(host, &error) && inputd_dots_poll(mirror, &error) && lit; }));
    inputd_dots_destroy(host);
    inputd_dots_destroy(mirror);
}

} // namespace inputd::test
