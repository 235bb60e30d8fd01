// Space wins a reward, a click claims it, and Esc quits. Run red_dots_launcher beside this.
#include <inputd/input_manager.hpp>
#include <inputd/red_dot_sharing.hpp>

#include <iostream>

int main() {
    inputd::RedDotManager dots;
    inputd::RedDotShare share(dots, "my-game");
    const auto menu = dots.subscribe("mail", [](const inputd::RedDotState& mail) {
        std::cout << "the menu's mail badge is " << (mail.is_on ? "on\n" : "off\n");
    });

    inputd::InputManager input({.name = "my-game"});
    while (!input.state().just_pressed("Player/Menu")) {
        input.wait(std::chrono::milliseconds(16));
        input.poll();
        if (input.state().just_pressed("Player/Jump")) {
            dots.set("mail.reward", true);
        }
        if (input.state().just_pressed("Player/Attack")) {
            dots.clear("mail.reward");
        }
        share.poll();
    }
}
