#include "tests/support/catch.hpp"
#include "tests/support/live_player.hpp"
#include "tests/support/pipe_daemon.hpp"

#include <nlohmann/json.hpp>

#include <csignal>

namespace inputd::test {

namespace {
nlohmann::json json_from(const std::unique_ptr<Process>& process) {
    REQUIRE(process->wait() == 0);
    return nlohmann::json::parse(process->out());
}
} // namespace

TEST_CASE("check lists actions and a wrong map exits 1 with its place") {
    const PipeDaemon daemon;
    const TempDir folder;
    const std::string map =
        folder.write("map.toml", "[Player]\nb = 'B'\nA = 'A'\nLook = 'Mouse.Delta'");
    CHECK(json_from(daemon.inputctl({"check", map, "--json"})) ==
          R"({"buttons":["Player/A","Player/b"],"axes":["Player/Look"],"warnings":[]})"_json);
    const auto wrong =
        daemon.inputctl({"check", folder.write("bad.toml", "[Player]\n\nA = 'Spce'")});
    CHECK(wrong->wait() == 1);
    CHECK_THAT(wrong->err(), has_text("bad.toml:3:") && has_text("\"Space\""));
    CHECK(daemon.inputctl({"check"})->wait() == 2);
    CHECK(daemon.inputctl({"keys"})->prints("Gamepad.South"));
}

TEST_CASE("clients and devices and status describe the daemon and names stay text") {
    const PipeDaemon daemon;
    LivePlayer game({.name = "evil\x1b[2J\n\xff", .raw = true, .socket = daemon.socket()});
    REQUIRE(game.reaches(StatusCode::Active));
    const auto client = json_from(daemon.inputctl({"clients", "--json"}));
    CHECK(client["pid"] == ::getpid());
    CHECK(client["uid"] == ::geteuid());
    CHECK((client["raw"] == true && client["focused"] == true));
    CHECK(daemon.inputctl({"clients"})->prints(R"(evil\x1b[2J\x0a\xff)"));
    CHECK(json_from(daemon.inputctl({"devices", "--json"}))["kinds"] ==
          R"(["keyboard","mouse"])"_json);
    CHECK(json_from(daemon.inputctl({"status", "--json"}))["pid"] == daemon.process().pid());
}

TEST_CASE("the doctor finds a capture and a missing daemon and prints the fix") {
    PipeDaemon daemon;
    LivePlayer overlay({.socket = daemon.socket()});
    REQUIRE(overlay.reaches(StatusCode::Active));
    CHECK(daemon.inputctl({"doctor"})->wait() == 0);
    const Capture capture = overlay.input.capture();
    CHECK(overlay.until([&] {
        const auto doctor = daemon.inputctl({"doctor"});
        return doctor->wait() == 1 && doctor->prints("kill " + std::to_string(::getpid()));
    }));
    daemon.process().signal(SIGTERM);
    REQUIRE(daemon.process().wait() == 0);
    CHECK(daemon.inputctl({"doctor"})->prints("fix      inputd --socket"));
}

TEST_CASE("a recording is private and replays with the timing between devices") {
    const TempDir folder;
    const std::string socket = "INPUTD_SOCKET=" + folder.path("socket");
    const auto replay = [&](const std::string& a, const std::string& b) {
        return Process({program("inputd"), "--speed", "max", "--replay", a, "--replay", b},
                       {socket});
    };
    Process original = replay(folder.write("a", Recording("A").tap(100, KEY_SPACE, 50).text()),
                              folder.write("b", Recording("B").tap(120, BTN_LEFT, 70).text()));
    Process record({program("inputctl"), "record", folder.path("out")}, {socket});
    REQUIRE((record.wait() == 0 && original.wait() == 0));
    CHECK_THAT(record.err(), has_text("records every keystroke"));
    const std::string first = folder.path("out/01-a.evemu");
    CHECK(std::filesystem::status(first).permissions() == std::filesystem::perms{0600});

    const Process again = replay(first, folder.path("out/02-b.evemu"));
    LivePlayer game({.socket = folder.path("socket")});
    REQUIRE(game.next(4) == "+Jump +Attack -Jump -Attack");
    CHECK(game.heard.buttons[3].time - game.heard.buttons[0].time == Duration(90'000));
}

} // namespace inputd::test
