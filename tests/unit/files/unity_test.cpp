#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

#include <inputd/map_file.hpp>

namespace inputd::test {
using namespace std::chrono_literals;

namespace {
std::string unity_sample() {
    return read_file(source_path("tests/fuzz/seeds/unity_map/player.inputactions"));
}
} // namespace

TEST_CASE("a Unity file loads with Unity's meaning and converts to the same map") {
    const ActionMap map = parse_action_map("\xef\xbb\xbf" + unity_sample(), "Player.InputActions");
    const auto first = [&](const char* action) { return map.find(action)->bindings.at(0); };
    CHECK(first("Player/Move").up == std::vector{Control::W, Control::Up});
    CHECK(first("Player/Move").mode == CompositeMode::Digital);
    CHECK(first("Player/Look").scale == Vec2{2, 3});
    CHECK(to_string(first("Player/Quick Save")) == "Ctrl+S");
    CHECK_FALSE(first("Player/Quick Save").suppress);
    CHECK(first("Player/Charge").hold == 250ms);
    CHECK(first("Player/Dodge").taps == 2);
    CHECK(first("Player/Lean").opposites == Opposites::NegativeWins);

    const ActionMap converted = parse_action_map(to_toml(map));
    for (const Action& action : map.maps.at(0).actions) {
        CHECK(converted.find("Player/" + action.name)->bindings == action.bindings);
    }
}

TEST_CASE("what has no counterpart is skipped by name and its action stays") {
    const ActionMap map = parse_action_map(unity_sample(), "a.inputactions");
    REQUIRE(map.find("Player/Grip") != nullptr);
    CHECK_THAT(map.warnings.at(0), has_text("Player/Grip") && has_text("<XRController>/grip"));
}

TEST_CASE("truncated JSON gets its line and JSON of another shape its cause") {
    CHECK_THROWS_WITH(parse_action_map(unity_sample().substr(0, 30), "a.inputactions"),
                      has_text("a.inputactions:4:"));
    CHECK_THROWS_WITH(parse_action_map(R"({"maps": 5})", "a.inputactions"), has_text("maps"));
}

} // namespace inputd::test
