#include "core/controls.hpp"
#include "models.hpp"
#include "tests/support/catch.hpp"

namespace inputd::test {
using enum Control;

TEST_CASE("the d-pad may be a hat or buttons and the triggers analog or digital") {
    Driver analog(model({BTN_SOUTH}, {}, {{ABS_Z, 0, 255}, {ABS_HAT0Y, -1, 1}}));
    CHECK(analog.value_of(GamepadDpadUp, {EV_ABS, ABS_HAT0Y, -1}) == 1);
    CHECK(analog.value_of(GamepadLeftTrigger, {EV_ABS, ABS_Z, 51}) == Approx(0.2));
    Driver digital(model({BTN_SOUTH, BTN_DPAD_UP, BTN_TL2}));
    CHECK(digital.value_of(GamepadDpadUp, {EV_KEY, BTN_DPAD_UP, 1}) == 1);
    CHECK(digital.value_of(GamepadLeftTrigger, {EV_KEY, BTN_TL2, 1}) == 1);
}

TEST_CASE("Xbox drivers have North and West swapped") {
    DeviceDescription pad = model({BTN_SOUTH, BTN_NORTH, BTN_WEST});
    CHECK(Driver(pad).value_of(GamepadNorth, {EV_KEY, BTN_NORTH, 1}) == 1);
    pad.vendor = 0x045e;
    CHECK(Driver(pad).value_of(GamepadWest, {EV_KEY, BTN_NORTH, 1}) == 1);
}

TEST_CASE("a stick has up positive and an empty range gives zero") {
    Driver pad(model({BTN_SOUTH}, {}, {{ABS_X, 5, 5}, {ABS_Y, 0, 255}}));
    CHECK(pad.value_of(GamepadLeftStickY, {EV_ABS, ABS_Y, 0}) == 1);
    CHECK(pad.value_of(GamepadLeftStickY, {EV_ABS, ABS_Y, 128}) == 0);
    CHECK(pad.value_of(GamepadLeftStickX, {EV_ABS, ABS_X, 9}) == Driver::unchanged);
}

TEST_CASE("a joystick is bound by evdev names until a mapping line makes it a gamepad") {
    const DeviceDescription stick =
        model({BTN_TRIGGER, BTN_THUMB}, {},
              {{ABS_X, -10, 10}, {ABS_Y, -10, 10}, {ABS_HAT0X, -1, 1}, {ABS_HAT0Y, -1, 1}});
    CHECK(Driver(stick).value_of(parse_control("ABS_X"), {EV_ABS, ABS_X, -10}) == -1);
    CHECK(Driver(stick).value_of(GamepadSouth, {EV_KEY, BTN_THUMB, 1}) == Driver::unchanged);

    GamepadDb lines;
    const auto faults = lines.add("\xef\xbb\xbf# A comment\r\nnot a guid,Broken,a:b0\r\n\r\n"
                                  "03000000341200007856000000000000,Stick,a:b1,leftx:a1~,"
                                  "dpleft:h0.8,righttrigger:+a0,platform:Linux,\r\n",
                                  "db.txt");
    REQUIRE(faults.size() == 1);
    CHECK_THAT(faults[0], has_text("db.txt:2:"));
    Driver pad(stick, lines);
    CHECK(pad.value_of(GamepadSouth, {EV_KEY, BTN_THUMB, 1}) == 1);
    CHECK(pad.value_of(GamepadLeftStickX, {EV_ABS, ABS_Y, 10}) == -1);
    CHECK(pad.value_of(GamepadDpadLeft, {EV_ABS, ABS_HAT0X, -1}) == 1);
    CHECK(pad.value_of(GamepadRightTrigger, {EV_ABS, ABS_X, 5}) == 0.5F);
}

} // namespace inputd::test
