// Click to slash. Click again during the slash to follow it with a thrust, or press Space to dodge
// out of it. Down, down-right, right and a click is a fireball. Esc quits.
#include <inputd/actor.hpp>
#include <inputd/combat_buffer.hpp>
#include <inputd/input_manager.hpp>

#include <iostream>

namespace {

using namespace std::chrono_literals;

struct Hero {
    inputd::CombatBuffer<Hero>* combat = nullptr;
};

/// A command that starts an animation.
auto play(const inputd::Clip<Hero>& clip) {
    return [clip](const inputd::BufferedInput& /*input*/, Hero& hero) {
        std::cout << clip.name() << '\n';
        hero.combat->play(clip);
    };
}

inputd::CombatState<Hero> attacks() {
    using enum inputd::Direction;
    const inputd::Clip<Hero> thrust("thrust", 500ms);
    const inputd::Clip<Hero> dodge("dodge", 300ms);
    const inputd::Clip<Hero> fireball("fireball", 600ms);

    const inputd::BufferPolicy<Hero> follow_up{.selection = inputd::Selection::Last,
                                               .inputs = {{"Player/Attack", "Attack"}},
                                               .commands = {{"Attack", play(thrust)}}};
    const inputd::BufferPolicy<Hero> cancel{.selection = inputd::Selection::Immediately,
                                            .inputs = {{"Player/Jump", "Dodge"}},
                                            .commands = {{"Dodge", play(dodge)}}};
    const inputd::Clip<Hero> slash("slash", 500ms,
                                   {{100ms, 400ms, follow_up}, {0ms, 450ms, cancel}});

    return {.name = "Attacking",
            .inputs = {{.action = "Player/Attack", .tag = "Slash"},
                       {.action = "Player/Attack",
                        .tag = "Fireball",
                        .sequence = {Down, DownRight, Right}}},
            .abilities = {{"Slash", play(slash)}, {"Fireball", play(fireball)}}};
}

} // namespace

int main() {
    inputd::InputManager input({.name = "combat"});
    Hero hero;
    inputd::Actor actor(input);
    hero.combat = &actor.add_controller<inputd::CombatBuffer<Hero>>(hero);
    hero.combat->add_state(attacks());
    actor.init();

    while (!input.state().just_pressed("Player/Menu")) {
        const inputd::Time before = input.state().time();
        input.wait(16ms);
        input.poll();
        hero.combat->advance(input.state().time() - before, input.state().time());
    }
}
