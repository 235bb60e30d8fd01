#pragma once

// One set of names for SDL2 and SDL3, so that both run the same tests. They are SDL2's where SDL3
// only renamed a thing.
#ifdef INPUTD_TEST_SDL3
#define SDL_ENABLE_OLD_NAMES
#include <inputd/sdl3_source.hpp>
#else
#include <inputd/sdl2_source.hpp>
#endif

#include <array>
#include <cstdint>
#include <string>

namespace inputd::test {

#ifdef INPUTD_TEST_SDL3
using Source = Sdl3Source;
using Pixels = float;
using Accepted = bool;
inline constexpr Accepted accepted = true;
inline constexpr const char* video_driver_hint = SDL_HINT_VIDEO_DRIVER;

inline SDL_Window* make_window(int width, int height) {
    return SDL_CreateWindow("game", width, height, SDL_WINDOW_RESIZABLE);
}
inline bool takes_text(SDL_Window* window) { return SDL_TextInputActive(window); }
inline void take_text(SDL_Window* window, bool on) {
    on ? SDL_StartTextInput(window) : SDL_StopTextInput(window);
}
inline void set_composition(SDL_Event& event, const char* text) { event.edit.text = text; }
inline void set_scancode(SDL_Event& event, SDL_Scancode key) { event.key.scancode = key; }
inline void set_text(SDL_Event& event, const char* text) { event.text.text = text; }
inline void set_finger(SDL_Event& event, int id) {
    event.tfinger.fingerID = static_cast<SDL_FingerID>(id);
}
inline void set_age(SDL_Event& event, unsigned ms) {
    event.common.timestamp = SDL_GetTicksNS() - SDL_MS_TO_NS(ms);
}
inline SDL_Event window_event(Uint32 what) { return {.type = what}; }
#else
using Source = Sdl2Source;
using Pixels = int;
using Accepted = int;
inline constexpr Accepted accepted = 0;
inline constexpr const char* video_driver_hint = SDL_HINT_VIDEODRIVER;

inline SDL_Window* make_window(int width, int height) {
    return SDL_CreateWindow("game", 0, 0, width, height, SDL_WINDOW_RESIZABLE);
}
inline bool takes_text(SDL_Window* /*window*/) { return SDL_IsTextInputActive() == SDL_TRUE; }
inline void take_text(SDL_Window* /*window*/, bool on) {
    on ? SDL_StartTextInput() : SDL_StopTextInput();
}
inline void set_composition(SDL_Event& event, const char* text) {
    SDL_strlcpy(event.edit.text, text, sizeof event.edit.text);
}
inline void set_scancode(SDL_Event& event, SDL_Scancode key) { event.key.keysym.scancode = key; }
inline void set_text(SDL_Event& event, const char* text) {
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
}
inline void set_finger(SDL_Event& event, int id) { event.tfinger.fingerId = id; }
inline void set_age(SDL_Event& event, unsigned ms) { event.common.timestamp = SDL_GetTicks() - ms; }
inline SDL_Event window_event(Uint8 what) {
    SDL_Event event{};
    event.type = SDL_WINDOWEVENT;
    event.window.event = what;
    return event;
}
#endif

/// One of SDL's virtual joysticks, with all of a gamepad's buttons or else with a hat. SDL2's have
/// no touchpad and no sensors, so there their events are made by hand.
class VirtualPad {
public:
    VirtualPad(bool gamepad, Uint16 vendor, Uint16 product) {
        SDL_VirtualJoystickDesc description{};
#ifdef INPUTD_TEST_SDL3
        SDL_INIT_INTERFACE(&description);
        static constexpr SDL_VirtualJoystickTouchpadDesc touchpad{2, {}};
        static constexpr SDL_VirtualJoystickSensorDesc sensors[]{{SDL_SENSOR_GYRO, 250},
                                                                 {SDL_SENSOR_ACCEL, 250}};
        description.ntouchpads = gamepad ? 1 : 0;
        description.touchpads = &touchpad;
        description.nsensors = gamepad ? 2 : 0;
        description.sensors = sensors;
        description.SetSensorsEnabled = [](void* self, bool on) {
            static_cast<VirtualPad*>(self)->sensing = on;
            return true;
        };
#else
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
#endif
        description.type =
            gamepad ? SDL_JOYSTICK_TYPE_GAMECONTROLLER : SDL_JOYSTICK_TYPE_FLIGHT_STICK;
        description.vendor_id = vendor;
        description.product_id = product;
        description.naxes = 6;
        description.nbuttons = 21;
        description.nhats = gamepad ? 0 : 1;
        description.name = "Virtual";
        description.userdata = this;
        description.Rumble = [](void* self, Uint16 strong, Uint16 weak) {
            static_cast<VirtualPad*>(self)->motors = {strong, weak};
            return accepted;
        };
        description.SetLED = [](void* self, Uint8 red, Uint8 green, Uint8 blue) {
            static_cast<VirtualPad*>(self)->bar = {red, green, blue};
            return accepted;
        };
#ifdef INPUTD_TEST_SDL3
        id_ = SDL_AttachVirtualJoystick(&description);
#else
        const int index = SDL_JoystickAttachVirtualEx(&description);
        id_ = SDL_JoystickGetDeviceInstanceID(index);
        if (char* mapping = SDL_GameControllerMappingForDeviceIndex(index)) {
            SDL_GameControllerAddMapping((std::string(mapping) + ",touchpad:b20").c_str());
            SDL_free(mapping);
        }
#endif
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() { unplug(); }

    /// Null unless the source has opened it.
    [[nodiscard]] SDL_Joystick* opened() const { return SDL_JoystickFromInstanceID(id_); }
    void button(int index, bool down) const { SDL_JoystickSetVirtualButton(opened(), index, down); }
    void axis(int index, Sint16 value) const { SDL_JoystickSetVirtualAxis(opened(), index, value); }
    /// Neither version's virtual pad has a battery.
    void run_low() const {
        SDL_Event event{};
        event.type = SDL_JOYBATTERYUPDATED;
        event.jbattery.which = id_;
#ifdef INPUTD_TEST_SDL3
        event.jbattery.state = SDL_POWERSTATE_ON_BATTERY;
        event.jbattery.percent = 20;
#else
        event.jbattery.level = SDL_JOYSTICK_POWER_LOW;
#endif
        SDL_PushEvent(&event);
    }
    void hat(Uint8 value) const { SDL_JoystickSetVirtualHat(opened(), 0, value); }

#ifdef INPUTD_TEST_SDL3
    void unplug() const {
        if (SDL_WasInit(SDL_INIT_JOYSTICK) != 0) {
            SDL_DetachVirtualJoystick(id_);
        }
    }
    void touch(Uint32 type, int finger, float x, float y) const {
        SDL_SetJoystickVirtualTouchpad(opened(), 0, finger, type != SDL_CONTROLLERTOUCHPADUP, x, y,
                                       1);
        SDL_UpdateJoysticks();
    }
    void sense(SDL_SensorType sensor, std::uint64_t clock_us, std::array<float, 3> data) const {
        SDL_SendJoystickVirtualSensorData(opened(), sensor, clock_us * 1000, data.data(), 3);
        SDL_UpdateJoysticks();
    }
#else
    void unplug() const {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == id_) {
                SDL_JoystickDetachVirtual(index);
            }
        }
    }
    void touch(Uint32 type, int finger, float x, float y) const {
        SDL_Event event{.ctouchpad = {type, 0, id_, 0, finger, x, y, 1}};
        SDL_PushEvent(&event);
    }
    void sense(SDL_SensorType sensor, std::uint64_t clock_us, std::array<float, 3> data) const {
        SDL_Event event{
            .csensor = {
                SDL_CONTROLLERSENSORUPDATE, 0, id_, sensor, {data[0], data[1], data[2]}, clock_us}};
        SDL_PushEvent(&event);
    }
#endif

    std::array<Uint16, 2> motors{};
    Rgb bar{};
    bool sensing = false;

private:
    SDL_JoystickID id_ = 0;
};

} // namespace inputd::test
