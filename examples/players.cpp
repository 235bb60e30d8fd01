// Each device on which a button is pressed becomes a player. Any player's Esc or Start quits.
#include <inputd/input_manager.hpp>
#include <inputd/join_listener.hpp>

#include <deque>
#include <iostream>

int main() {
    using namespace std::chrono_literals;
    inputd::InputManager lobby({.name = "lobby", .actions = {}});
    inputd::JoinListener joins(lobby);
    std::deque<inputd::InputManager> players;

    for (;;) {
        lobby.wait(16ms);
        lobby.poll();
        while (const auto device = joins.next()) {
            // The id outlasts a replug, so the player does too.
            players.emplace_back(inputd::InputOptions{.name = "player", .devices = {{device->id}}});
            std::cout << "player " << players.size() << " joins\n";
        }
        for (std::size_t i = 0; i < players.size(); ++i) {
            players[i].poll();
            if (players[i].state().just_pressed("Player/Jump")) {
                std::cout << "player " << i + 1 << " jumps\n";
                players[i].rumble({.strong = 0.5F, .duration = 100ms});
            }
            if (players[i].state().just_pressed("Player/Menu")) {
                return 0;
            }
        }
    }
}
