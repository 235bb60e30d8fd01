#include "sdl_headless.hpp"
#include "tests/support/files.hpp"
#include "tests/support/near.hpp"

#include <numbers>
#include <vector>

namespace inputd::test {
using namespace std::chrono_literals;

namespace {

std::vector<DeviceInfo> virtual_pads(const Player& game) {
    std::vector<DeviceInfo> pads(game.input.devices().begin(), game.input.devices().end());
    std::erase_if(pads, [](const DeviceInfo& device) { return device.name != "Virtual"; });
    return pads;
}

} // namespace

TEST_CASE_METHOD(Headless, "a pad's report is fed whole, and two reports are not merged") {
    const bool stick = GENERATE(false, true);
    const bool polls_each_event = GENERATE(false, true);
    Player game(with(stick ? "Move = 'Gamepad.LeftStick'" : "Move = 'Gamepad.Dpad'"));
    const VirtualPad pad(true, 0x045e, 0x028e);
    frame(game);
    std::vector<SDL_Event> events;
    const auto report = [&](bool down, bool right) {
        if (stick) {
            pad.axis(SDL_CONTROLLER_AXIS_LEFTY, down ? 32767 : 0);
            pad.axis(SDL_CONTROLLER_AXIS_LEFTX, right ? 32767 : 0);
        } else {
            pad.button(SDL_CONTROLLER_BUTTON_DPAD_DOWN, down);
            pad.button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT, right);
        }
        SDL_Delay(3);
        // One stamp for all, even if this process had to wait for a core while SDL made them.
        const std::size_t first = events.size();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            events.push_back(event);
            events.back().common.timestamp = events[first].common.timestamp;
        }
    };
    std::vector<Direction> turns;
    const auto poll = [&] {
        game.input.poll();
        for (const DirectionEvent& turn : events_of<DirectionEvent>(game.state())) {
            turns.push_back(turn.direction);
        }
    };
    for (const auto& [down, right] :
         {std::pair(true, true), {false, false}, {true, false}, {true, true}, {false, true}}) {
        report(down, right);
    }
    SDL_PeepEvents(events.data(), static_cast<int>(events.size()), SDL_ADDEVENT, 0, 0);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        source->feed(event);
        if (polls_each_event) {
            poll();
        }
    }
    poll();
    using enum Direction;
    CHECK(turns == std::vector{DownRight, Neutral, Down, DownRight, Right});
}

#ifndef INPUTD_TEST_SDL3
TEST_CASE_METHOD(Headless, "buttons are positions also if SDL chose its mappings before the hint") {
    source.reset();
    SDL_Init(SDL_INIT_GAMECONTROLLER);
    const VirtualPad pad(true, 0x057e, 0x2009);
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(SDL_NumJoysticks() - 1), guid.data(), 33);
    for (const char* line : {",Pad,a:b0,b:b1,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,",
                             ",Pad,a:b1,b:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"}) {
        SDL_GameControllerAddMapping((guid.data() + std::string(line)).c_str());
    }
    source = std::make_shared<Source>();
    Player game(with("South = 'Gamepad.South'\nEast = 'Gamepad.East'"));
    frame(game);
    pad.button(0, true);
    CHECK(frame(game) == "+South");
}
#endif

TEST_CASE_METHOD(Headless, "a pad that was there first plays and rumbles and is unplugged") {
    VirtualPad pad(true, 0x054c, 0x0ce6);
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    source = std::make_shared<Source>();
    Player game(with("Move = 'Gamepad.LeftStick'\nJump = 'Gamepad.South'\nShare = 'Gamepad.Share'\n"
                     "Fire = 'Gamepad.RightTrigger'\nPaddle = 'Gamepad.LeftPaddle1'\n"
                     "Pad = 'Gamepad.Touchpad'"));
    CHECK(frame(game).empty());
    REQUIRE(virtual_pads(game).size() == 1);
    const DeviceInfo info = virtual_pads(game)[0];
    CHECK((info.vendor == 0x054c && info.product == 0x0ce6 && info.can_rumble));
    CHECK(info.family == PadFamily::PlayStation);

    for (const auto& [button, name] : {std::pair(SDL_CONTROLLER_BUTTON_MISC1, "Share"),
                                       {SDL_CONTROLLER_BUTTON_PADDLE2, "Paddle"},
                                       {SDL_CONTROLLER_BUTTON_TOUCHPAD, "Pad"}}) {
        pad.button(button, true);
        CHECK(frame(game) == std::string("+") + name);
        pad.button(button, false);
        CHECK(frame(game) == std::string("-") + name);
    }
    pad.axis(SDL_CONTROLLER_AXIS_LEFTY, -32768);
    pad.axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    pad.button(SDL_CONTROLLER_BUTTON_A, true);
    frame(game);
    CHECK(game.heard.held == std::set<std::string>{"Player/Fire", "Player/Jump"});
    CHECK(game.state().level("Player/Move") == Near{0, 1});
    game.input.rumble({.strong = 1, .weak = 0.5F});
    frame(game);
    CHECK(pad.motors == std::array<Uint16, 2>{65535, 32767});
    game.input.rumble({});
    frame(game);
    CHECK(pad.motors == std::array<Uint16, 2>{});

    pad.unplug();
    CHECK(frame(game) == "-Fire(unplug) -Jump(unplug)");
    CHECK(virtual_pads(game).empty());
    const VirtualPad again(true, 0x054c, 0x0ce6);
    frame(game);
    CHECK(virtual_pads(game) == std::vector{info});

    game.input.rumble({.strong = 1});
    game.input.set_text_input(true);
    frame(game);
    SDL_Quit(); // The manager and the source have yet to stop both.
}

TEST_CASE_METHOD(Headless, "a pad tells of its battery and shows the game's lights") {
    Player game({.source = source});
    VirtualPad pad(true, 0x054c, 0x0ce6);
    frame(game);
    CHECK(!virtual_pads(game).at(0).battery);
    const int own_player = SDL_JoystickGetPlayerIndex(pad.opened());
    pad.run_low();
    game.input.set_lights({.player = 3, .bar = Rgb{1, 2, 3}});
    frame(game);
    CHECK(virtual_pads(game).at(0).battery == Battery{20, ChargeState::Discharging});
    CHECK(pad.bar == Rgb{1, 2, 3});
    CHECK(SDL_JoystickGetPlayerIndex(pad.opened()) == 2);
    game.input.set_lights({});
    frame(game);
    CHECK(pad.bar == Rgb{0, 0, 64});
    CHECK(SDL_JoystickGetPlayerIndex(pad.opened()) == own_player);
}

TEST_CASE_METHOD(Headless, "a joystick goes by evdev's names") {
    Player game(with("Thumb = 'BTN_THUMB'\nMore = 'BTN_TRIGGER_HAPPY2'\nUp = 'ABS_HAT0Y-'\n"
                     "Pitch = 'ABS_Y'"));
    const VirtualPad stick(false, 0x044f, 0xb10a);
    frame(game);
    REQUIRE(virtual_pads(game).size() == 1);
    CHECK(virtual_pads(game)[0].kinds.has(DeviceKind::Joystick));
    stick.button(1, true);
    stick.button(17, true);
    stick.axis(1, 32767);
    stick.hat(SDL_HAT_UP);
    CHECK(frame(game) == "+More +Thumb +Up"); // One report, so in the order of the actions.
    CHECK(game.state().level("Player/Pitch") == Near{1, 0});
    stick.unplug();
    CHECK(frame(game) == "-More(unplug) -Thumb(unplug) -Up(unplug)");
}

TEST_CASE_METHOD(Headless, "Steam's twin of a pad is no second player") {
    Player game({.source = source});
    const VirtualPad real(true, 0x045e, 0x028e);
    const VirtualPad twin(true, 0x28de, 0x11ff);
    frame(game);
    REQUIRE(virtual_pads(game).size() == 1);
    CHECK(virtual_pads(game)[0].vendor == 0x045e);
}

TEST_CASE_METHOD(Headless, "a gyro is summed on its own clock less its bias while a map binds it") {
    VirtualPad pad(true, 0x054c, 0x0ce6);
    Player other({.source = source});
    frame(other);
    CHECK(!pad.sensing);
    {
        Player game(with("Aim = 'Gamepad.Gyro'\nLean = 'Gamepad.Tilt'\n"
                         "Swipe = 'Gamepad.TouchDelta'"));
        frame(game);
#ifdef INPUTD_TEST_SDL3
        CHECK(pad.sensing);
#endif
        std::uint64_t clock = 5'000'000;
        const auto turn = [&](int readings, float degrees_a_second) {
            for (int i = 0; i < readings; ++i) {
                const float yaw = (2 - degrees_a_second) * std::numbers::pi_v<float> / 180;
                pad.sense(SDL_SENSOR_GYRO, clock += 10'000, {0, yaw, 0});
                pad.sense(SDL_SENSOR_ACCEL, clock, {-4.903325F, 8.4928F, 0});
            }
            frame(game);
            return game.state().motion("Player/Aim").x;
        };
        CHECK(turn(120, 0) == Approx(0).margin(0.01));
        CHECK(turn(50, 180) == Approx(90).margin(0.01));
        CHECK(game.state().level("Player/Lean") == Near{0.5, 0});

        pad.touch(SDL_CONTROLLERTOUCHPADDOWN, 0, 0.25F, 1);
        pad.touch(SDL_CONTROLLERTOUCHPADDOWN, 1, 0.9F, 0.9F);
        pad.touch(SDL_CONTROLLERTOUCHPADMOTION, 0, 0.75F, 0);
        frame(game);
        CHECK(game.state().motion("Player/Swipe") == Near{0.5, 1070.0 / 1920});
    }
    CHECK(!pad.sensing);
}

} // namespace inputd::test
