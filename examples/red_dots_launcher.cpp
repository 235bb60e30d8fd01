// Lights a tile while red_dots_game has mail. It may start first, and it receives no input.
#include <inputd/red_dot_sharing.hpp>

#include <poll.h>

#include <iostream>

int main() {
    inputd::RedDotMirror game("my-game");
    const auto tile = game.subscribe("mail", [](const inputd::RedDotState& mail) {
        std::cout << "the game's tile is " << (mail.is_on ? "lit" : "dark") << std::endl;
    });
    for (pollfd entry{game.fd(), POLLIN, 0}; ::poll(&entry, 1, -1) >= 0;) {
        game.poll();
    }
}
