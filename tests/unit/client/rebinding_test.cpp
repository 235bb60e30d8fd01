#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/near.hpp"
#include "tests/support/rig/rig.hpp"

#include <inputd/error.hpp>
#include <inputd/map_watcher.hpp>
#include <inputd/rebind_prompt.hpp>

namespace inputd::test {
using namespace std::chrono_literals;
using enum Control;

TEST_CASE("unbinding a held key releases its action and leaves the others") {
    Rig rig;
    const auto game = rig.join();
    rig.press(Space);
    rig.press(E);
    game->poll();
    game->input.unbind("Player/Jump", Space);
    game->input.bind("Player/Jump", J);
    CHECK(game->poll() == "-Jump(rebind)");
    rig.tap(J);
    rig.release(E);
    CHECK(game->poll() == "+Jump -Jump -Interact");
    CHECK_THROWS_WITH(game->input.bind("Player/Jump", "Mouse.Delta"), has_text("Player/Jump"));
    CHECK_THROWS_WITH(game->input.bind("Player/Fly", F), has_text("Player/Fly"));
}

TEST_CASE("a prompt takes a key and reports conflicts while the game holds still") {
    Rig rig;
    const auto game = rig.join();
    RebindPrompt prompt(game->input, "Player/Jump");
    CHECK_THROWS_AS(prompt.choice(), Error);
    rig.tap(E);
    CHECK(game->poll().empty());
    REQUIRE(prompt.state() == PromptState::Chosen);
    CHECK(prompt.conflicts() == std::vector<std::string>{"Player/Interact"});
    prompt.apply();
    rig.tap(Space);
    rig.press(E);
    CHECK(game->poll() == "+Interact +Jump");
    rig.release(E);
    rig.press(GamepadSouth);
    CHECK(game->poll() == "-Interact -Jump +Jump");
}

TEST_CASE("a prompt takes a chord or one part of a composite") {
    Rig rig;
    const auto game = rig.join();
    RebindPrompt chord(game->input, "Player/Jump");
    rig.press(LeftCtrl);
    rig.tap(J);
    rig.release(LeftCtrl);
    game->poll();
    CHECK(to_string(chord.choice()) == "Ctrl+J");

    RebindPrompt part(game->input, "Player/Move", {.part = Direction::Up});
    rig.tap(I);
    game->poll();
    part.apply();
    rig.press(I);
    game->poll();
    CHECK(game->state().level("Player/Move") == Near{0, 1});
}

TEST_CASE("a prompt is cancelled by its key and times out") {
    Rig rig;
    const auto game = rig.join();
    const RebindPrompt cancelled(game->input, "Player/Jump");
    rig.tap(Esc);
    CHECK(game->poll().empty());
    CHECK(cancelled.state() == PromptState::Cancelled);

    const RebindPrompt slow(game->input, "Player/Jump", {.timeout = 1s});
    game->poll();
    rig.advance(999ms);
    game->poll();
    CHECK(slow.state() == PromptState::Waiting);
    rig.advance(2ms);
    game->poll();
    CHECK(slow.state() == PromptState::TimedOut);
    rig.tap(Space);
    CHECK(game->poll() == "+Jump -Jump");
}

TEST_CASE("saved changes hold only the differences and outlive an action's absence") {
    const TempDir folder;
    const std::string file = folder.path("rebinds.toml");
    Rig rig;
    const auto first = rig.join_with("Jump = 'Space'\nFly = 'F'\nUse = 'E'");
    CHECK(first->input.load_rebinds(file).empty());
    first->input.set_bindings("Player/Jump", {"Ctrl+J"});
    first->input.set_bindings("Player/Fly", {});
    first->input.save_rebinds(file);
    CHECK(read_file(file).find("Use") == std::string::npos);

    const auto later = rig.join_with("Jump = 'Space'\nUse = 'U'");
    CHECK_THAT(later->input.load_rebinds(file).at(0), has_text("Player/Fly"));
    later->input.save_rebinds(file);
    const auto again = rig.join_with("Jump = 'Space'\nFly = 'F'\nUse = 'E'");
    CHECK(again->input.load_rebinds(file).empty());
    CHECK(again->input.actions() == first->input.actions());
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("version 1 of the rebinds file opens and a broken or newer one changes nothing") {
    const TempDir folder;
    Rig rig;
    const auto game = rig.join();
    game->input.load_rebinds(folder.write(
        "good", "\xef\xbb\xbfversion = 1\r\n\r\n[rebinds]\r\n\"Player/Jump\" = [\"j\"]\r\n"));
    CHECK_THROWS_WITH(game->input.load_rebinds(folder.write("new", "version = 2")),
                      has_text("new:1"));
    CHECK_THROWS_WITH(game->input.load_rebinds(folder.write("cut", "version = 1\n[rebi")),
                      has_text("cut:2"));
    rig.tap(J);
    CHECK(game->poll() == "+Jump -Jump");
}

TEST_CASE("a map file is reloaded when saved and a broken one leaves the old in force") {
    const TempDir folder;
    Rig rig;
    const auto game = rig.join();
    MapWatcher watcher(folder.write("map.toml", "[Player]\nJump = 'J'"));
    CHECK_FALSE(watcher.update(game->input));
    std::filesystem::rename(folder.write("new", "[Player]\nJump = 'K'"), folder.path("map.toml"));
    CHECK(watcher.update(game->input).value_or(Reload{"none"}).error.empty());
    folder.write("map.toml", "[Player]\nJump = 'Spce'");
    CHECK_THAT(watcher.update(game->input).value_or(Reload{}).error, has_text("map.toml:2"));
    rig.tap(K);
    CHECK(game->poll() == "+Jump -Jump");
}

} // namespace inputd::test
