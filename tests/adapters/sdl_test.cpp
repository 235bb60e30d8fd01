#include "sdl_headless.hpp"
#include "tests/support/files.hpp"
#include "tests/support/near.hpp"

namespace inputd::test {
using namespace std::chrono_literals;

namespace {

SDL_Event key_event(SDL_Scancode key, bool down) {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    set_scancode(event, key);
    return event;
}

void push(SDL_Event event) { SDL_PushEvent(&event); }
void push_key(SDL_Scancode key, bool down) { push(key_event(key, down)); }

void push_motion(Uint32 window, Pixels x, Pixels y, Uint32 mouse = 0) {
    SDL_Event event{};
    event.type = SDL_MOUSEMOTION;
    event.motion.windowID = window;
    event.motion.which = mouse;
    event.motion.x = x;
    event.motion.y = y;
    event.motion.xrel = 3;
    event.motion.yrel = -4;
    push(event);
}

void push_click(Uint8 button, bool down, Uint32 mouse = 0) {
    SDL_Event event{};
    event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.button = button;
    event.button.which = mouse;
    push(event);
}

void push_finger(Uint32 type, int id, float x, float y) {
    SDL_Event event{};
    event.type = type;
    set_finger(event, id);
    event.tfinger.x = x;
    event.tfinger.y = y;
    push(event);
}

} // namespace

TEST_CASE_METHOD(Headless, "keys are positions and their repeats press nothing") {
    Player game({.raw = true, .source = source});
    push_key(SDL_SCANCODE_SPACE, true);
    CHECK(frame(game) == "+Jump");
    push_key(SDL_SCANCODE_SPACE, false);
    SDL_Event repeat = key_event(SDL_SCANCODE_SPACE, true);
    repeat.key.repeat = true;
    push(repeat);
    CHECK(frame(game) == "-Jump");

    // SDL's own names for the keys check the table.
    for (const char* name : {"A", "M", "Z", "F1", "F12", "F13", "F24", "Tab", "Home", "Up",
                             "Delete", "PageDown", "PrintScreen", "CapsLock"}) {
        const SDL_Scancode key = SDL_GetScancodeFromName(name);
        push_key(key, true);
        push_key(key, false);
        frame(game);
        CHECK(game.state().is_key_just_released(parse_control(name)));
    }
    for (int code = 0; code < 600; ++code) {
        SDL_Event any = key_event(static_cast<SDL_Scancode>(code % 512), code < 512);
        CHECK_NOTHROW(source->feed(any));
    }
    CHECK(game.input.label(Control::Semicolon) == ";");
    CHECK(game.input.label(Control::Space) == "Space");
}

TEST_CASE_METHOD(Headless, "an event keeps its time and is never taken for earlier than it was") {
    Player game({.source = source});
    game.poll();
    SDL_Delay(60);
    SDL_Event event = key_event(SDL_SCANCODE_SPACE, true);
    const Time before = monotonic_now();
    set_age(event, 50);
    source->feed(event);
    const Time after = monotonic_now();
    REQUIRE(game.poll() == "+Jump");
    CHECK(game.heard.buttons.back().time >= before - 50ms);
    CHECK(game.heard.buttons.back().time <= after - 47ms);

    for (int round = 0; round < 200; ++round) {
        event = key_event(SDL_SCANCODE_SPACE, round % 2 == 1);
        const Time made = monotonic_now();
        if (round % 3 != 0) {
            set_age(event, 0);
        }
        while (monotonic_now() < made + 300us) {
        }
        source->feed(event);
        game.poll();
        REQUIRE(game.heard.buttons.back().time >= made);
    }
}

TEST_CASE_METHOD(Headless, "the key-ups that come before a loss of focus are cancels") {
    const TempDir folder;
    const bool falls_back = GENERATE(false, true);
    Player game(falls_back ? InputOptions{.socket = folder.path("none"), .fallback = source}
                           : InputOptions{.source = source});
    push_key(SDL_SCANCODE_SPACE, true);
    REQUIRE(frame(game) == "+Jump");
    SECTION("in one frame") {
        push_key(SDL_SCANCODE_SPACE, false);
        push(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
    }
    SECTION("with a poll between them") {
        push(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
        source->feed(key_event(SDL_SCANCODE_SPACE, false));
        game.input.poll();
    }
    SECTION("and with no key-up at all") { push(window_event(SDL_WINDOWEVENT_FOCUS_LOST)); }
    CHECK(frame(game) == "-Jump(focus)");

    push(window_event(SDL_WINDOWEVENT_FOCUS_GAINED));
    push_key(SDL_SCANCODE_SPACE, true);
    push_key(SDL_SCANCODE_SPACE, false);
    SDL_Delay(5);
    CHECK(frame(game) == "+Jump -Jump");
}

TEST_CASE_METHOD(Headless, "the cursor follows the window through a resize") {
    SDL_Window* window = make_window(400, 200);
    Player game(with("Aim = 'Mouse.Position'\nFire = 'Mouse.Right'\nUp = 'Mouse.WheelUp'"));
    frame(game);
    push_motion(SDL_GetWindowID(window), 300, 50);
    push_click(SDL_BUTTON_RIGHT, true);
    CHECK(frame(game) == "+Fire");
    CHECK(game.state().mouse_position() == Near{300, 50});
    CHECK(game.state().mouse_delta() == Near{3, -4});
    CHECK(game.state().level("Player/Aim") == Near{0.5, 0.5});
    SDL_SetWindowSize(window, 600, 400);
    frame(game);
    CHECK(game.state().level("Player/Aim") == Near{0, 0.75});
    push_motion(0, 590, 390);
    SDL_Event wheel{};
    wheel.type = SDL_MOUSEWHEEL;
    wheel.wheel.y = 1;
    push(wheel);
    push(window_event(SDL_WINDOWEVENT_LEAVE));
    CHECK(frame(game) == "+Up -Up -Fire(focus)");
    CHECK(game.state().mouse_position() == Near{590, 390});
#ifndef INPUTD_TEST_SDL3
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    SDL_RenderSetLogicalSize(renderer, 1200, 800);
    push_motion(SDL_GetWindowID(window), 450, 300); // SDL scales it.
    frame(game);
    CHECK(game.state().mouse_position() == Near{900, 600});
    SDL_DestroyRenderer(renderer);
#endif
}

TEST_CASE_METHOD(Headless, "a touch points and clicks once") {
    Player game(with("Aim = 'Mouse.Position'\nFire = 'Mouse.Left'"));
    push_finger(SDL_FINGERDOWN, 1, 0.25F, 1);
    push_finger(SDL_FINGERDOWN, 2, 0.5F, 0.5F);
    push_finger(SDL_FINGERUP, 2, 0.5F, 0.5F);
    CHECK(frame(game) == "+Fire");
    push_finger(SDL_FINGERUP, 1, 0.25F, 1);
    push_motion(0, 9, 9, SDL_TOUCH_MOUSEID);
    push_click(SDL_BUTTON_LEFT, true, SDL_TOUCH_MOUSEID);
    push_click(SDL_BUTTON_LEFT, false, SDL_TOUCH_MOUSEID);
    CHECK(frame(game) == "-Fire");
    CHECK(game.state().level("Player/Aim") == Near{-0.5, -1});
}

TEST_CASE_METHOD(Headless, "SDL takes text while a manager wants it") {
    SDL_Window* window = make_window(400, 200);
    take_text(window, false);
    Player game({.source = source, .text_edits = true});
    frame(game);
    CHECK(!takes_text(window));
    game.input.set_text_input(true);
    CHECK(takes_text(window));
    SDL_Event typed{};
    typed.type = SDL_TEXTINPUT;
    set_text(typed, "日本");
    push(typed);
    frame(game);
    const auto texts = events_of<TextEvent>(game.state());
    REQUIRE(texts.size() == 1);
    CHECK(texts[0].text == "日本");
    SDL_Event backspace = key_event(SDL_SCANCODE_BACKSPACE, true);
    push(backspace);
    backspace.key.repeat = true;
    push(backspace);
    frame(game);
    const auto edits = events_of<TextEvent>(game.state());
    REQUIRE(edits.size() == 2);
    CHECK(edits[1].edit == TextEdit::Backspace);
    game.input.set_text_input(false);
    CHECK(!takes_text(window));
}

TEST_CASE_METHOD(Headless, "text input that another has turned on stays on") {
    SDL_Window* window = make_window(400, 200);
    take_text(window, true);
    Player game({.source = source = std::make_shared<Source>()});
    for (const bool on : {false, true, false}) {
        game.input.set_text_input(on);
        frame(game);
        CHECK(takes_text(window));
    }
}

TEST_CASE_METHOD(Headless, "the last adapter puts back the hints and the subsystem") {
    constexpr const char* background = SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS;
    source = std::make_shared<Source>();
    CHECK(SDL_GetHintBoolean(background, {}));
#ifndef INPUTD_TEST_SDL3
    CHECK(SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, {}));
    CHECK(SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, {}));
#endif
    SECTION("that it changed") {
        source.reset();
        CHECK(SDL_GetHint(background) == nullptr);
        CHECK(SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0);
    }
    SECTION("and not the game's, from after a restart of SDL") {
        SDL_Quit();
        SDL_SetHint(background, "1");
        SDL_Init(SDL_INIT_GAMECONTROLLER);
        source = std::make_shared<Source>();
        source.reset();
        CHECK(SDL_GetHintBoolean(background, {}));
        CHECK(SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0);
    }
}

TEST_CASE_METHOD(Headless, "the keys that an input method takes edit nothing and press nothing") {
    Player game({.source = source, .text_edits = true});
    const auto compose = [](const char* text) {
        SDL_Event event{};
        event.type = SDL_TEXTEDITING;
        set_composition(event, text);
        push(event);
    };
    const auto effect_of_keys = [&] {
        for (const SDL_Scancode key : {SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_SPACE}) {
            push_key(key, true);
            push_key(key, false);
        }
        const std::string edges = frame(game);
        return edges + ' ' + std::to_string(events_of<TextEvent>(game.state()).size());
    };
    compose("w");
    CHECK(effect_of_keys() == "+Jump -Jump 0"); // No field is open.
    game.input.set_text_input(true);
    compose("ni");
    CHECK(effect_of_keys() == " 0");
    compose("");
    CHECK(effect_of_keys() == "+Jump -Jump 1");
    compose("ni");
    SDL_Event typed{};
    typed.type = SDL_TEXTINPUT;
    set_text(typed, "你");
    push(typed);
    CHECK(effect_of_keys() == "+Jump -Jump 2");
}

} // namespace inputd::test
