// Shows the arena's red dots. F1 or a gamepad's Guide button takes the input, and gives it back.
#include "canvas.hpp"

#include <inputd/input_manager.hpp>
#include <inputd/red_dot_sharing.hpp>

#include <array>
#include <iostream>

namespace {

using arena::Colour;
using arena::Vec2;

struct Tile {
    std::string_view label;
    std::string_view dot;
};

constexpr std::array<Tile, 3> tiles{
    {{"Arena", "menu"}, {"Rewards", "menu.rewards"}, {"Controls", "menu.controls"}}};

void draw(arena::Canvas& canvas, const inputd::RedDotMirror& game, const Tile* chosen) {
    canvas.box({}, {2, 540}, Colour::Grey);
    canvas.text({24, 20}, "Launcher", Colour::White, 4);
    canvas.text({24, 54}, game.hosted() ? "Arena is running" : "Arena is closed", Colour::Grey, 2);
    Vec2 corner{24, 90};
    for (const Tile& tile : tiles) {
        canvas.box(corner, {192, 80}, Colour::Panel);
        canvas.text(corner + Vec2{16, 32}, tile.label,
                    &tile == chosen ? Colour::Gold : Colour::White);
        if (game.is_on(tile.dot)) {
            canvas.disc(corner + Vec2{188, 4}, 10, Colour::Red);
        }
        corner.y += 104;
    }
    canvas.text({24, 510}, chosen != nullptr ? "F1: back to the game" : "F1: take the input",
                chosen != nullptr ? Colour::Gold : Colour::Grey, 2);
}

void run() {
    inputd::ActionMap controls;
    controls.bind("Menu/Toggle", "F1").bind("Menu/Toggle", "Gamepad.Guide");
    controls.bind("Menu/Next", "Down").bind("Menu/Next", "Gamepad.DpadDown");

    arena::Canvas canvas("Launcher", {720, 0}, {240, 540});
    inputd::RedDotMirror game("arena");
    // Without focus it gets its hot key, and nothing else that is typed.
    inputd::InputManager input({.name = "launcher",
                                .actions = controls,
                                .focused = false,
                                .background_actions = {"Menu/Toggle"}});
    std::optional<inputd::Capture> capture;
    std::size_t chosen = 0;

    while (canvas.next_frame()) {
        input.poll();
        game.poll();
        if (input.state().just_pressed("Menu/Toggle")) {
            capture = capture ? std::nullopt : std::optional(input.capture());
            input.set_focused(capture.has_value());
        }
        if (input.state().just_pressed("Menu/Next")) {
            chosen = (chosen + 1) % tiles.size();
        }
        draw(canvas, game, capture ? &tiles.at(chosen) : nullptr);
    }
}

} // namespace

int main() try { run(); } catch (const std::exception& error) {
    std::cerr << "launcher: " << error.what() << '\n';
    return 1;
}
