#include "tests/support/catch.hpp"
#include "tests/support/live_player.hpp"
#include "tests/support/pipe_daemon.hpp"

#include <inputd/error.hpp>
#include <inputd/launcher.hpp>

#include <array>
#include <csignal>

namespace inputd::test {
namespace {

struct LiveLauncher {
    LiveLauncher() { restart(); }
    LiveLauncher(const LiveLauncher&) = delete;
    LiveLauncher& operator=(const LiveLauncher&) = delete;
    ~LiveLauncher() {
        for (const Program& left : launcher->programs()) {
            launcher->quit(left.id, {});
        }
        launcher->poll();
    }

    void restart() {
        launcher.emplace(LauncherOptions{.socket = daemon.socket(), .hang_time = hang_time});
        REQUIRE(until([&] { return launcher->status().code == StatusCode::Active; }));
    }

    bool until(const std::function<bool()>& condition) {
        return eventually([&] {
            for (const ProgramEvent& event : launcher->poll()) {
                events.push_back(event);
            }
            return condition();
        });
    }

    /// Waits for an event of this kind, and drops it and those before it.
    ProgramEvent next(ProgramEventKind kind) {
        const auto find = [&] {
            return std::find_if(events.begin(), events.end(),
                                [&](const ProgramEvent& event) { return event.kind == kind; });
        };
        INFO(to_string(kind));
        REQUIRE(until([&] { return find() != events.end(); }));
        ProgramEvent found = *find();
        events.erase(events.begin(), find() + 1);
        return found;
    }

    /// `inputctl watch`, as the child of a shell that runs `before` first.
    ProgramId start_watcher(const std::string& before = "") {
        return launcher->start(
            {"sh", "-c", before + program("inputctl") + " watch >" + output + "; exit 3"});
    }
    bool prints(const std::string& text) {
        return until([&] { return read_file(output).find(text) != std::string::npos; });
    }

    static constexpr std::chrono::milliseconds hang_time{300};
    PipeDaemon daemon;
    TempDir folder;
    std::string output = folder.write("output", "");
    std::optional<Launcher> launcher;
    std::vector<ProgramEvent> events;
};

} // namespace

TEST_CASE_METHOD(LiveLauncher, "a launcher follows a real program from its start to its end") {
    using enum ProgramEventKind;
    LivePlayer menu({.socket = daemon.socket()});
    const ProgramId game = start_watcher(GENERATE("", "unset INPUTD_TOKEN; "));
    const int pid = next(Connected).program.pid;
    REQUIRE((prints("captured") && prints("added") && menu.reaches(StatusCode::Active)));
    daemon.device().tap(KEY_E);
    CHECK(menu.next(2) == "+Interact -Interact");

    launcher->bring_to_front(game);
    REQUIRE(menu.reaches(StatusCode::Captured));
    daemon.device().tap(KEY_SPACE);
    CHECK(prints("release Player/Jump"));
    CHECK(read_file(output).find("Interact") == std::string::npos);

    ::kill(-pid, SIGSTOP);
    CHECK(next(Hung).program.id == game);
    ::kill(-pid, SIGCONT);
    next(Recovered);
    launcher->quit(game);
    next(Disconnected);
    CHECK(next(Ended).exit_status == 128 + SIGTERM);
    CHECK((launcher->programs().empty() && launcher->front() == ProgramId::None));
    CHECK(menu.reaches(StatusCode::Active));
    CHECK(menu.poll().empty());
}

TEST_CASE_METHOD(LiveLauncher, "quitting a program ends what it started in other sessions too") {
    const ProgramId game = launcher->start(
        {"sh", "-c",
         "(setsid sh -c 'trap \"\" TERM; echo $$ >" + output + "; exec sleep 600' &); sleep 600"});
    REQUIRE(prints("\n"));
    const pid_t daemonised = std::stoi(read_file(output));
    launcher->quit(game, std::chrono::milliseconds(50));
    CHECK(until([&] { return has_ended(daemonised); }));
}

TEST_CASE_METHOD(LiveLauncher, "a program that will not quit is killed after its grace") {
    const ProgramId game = launcher->start(
        {"sh", "-c", "trap '' TERM; echo ready >" + output + "; sleep 600"}, {.name = "stubborn"});
    REQUIRE(prints("ready"));
    launcher->quit(game, std::chrono::milliseconds(50));
    std::optional<int> status;
    while (!status && launcher->wait(std::chrono::seconds(30))) {
        for (const ProgramEvent& event : launcher->poll()) {
            status = event.exit_status;
        }
    }
    CHECK(status == 128 + SIGKILL);
}

TEST_CASE_METHOD(LiveLauncher,
                 "a launcher's programs and front survive its restart and the daemon's") {
    using enum ProgramEventKind;
    const ProgramId game = start_watcher();
    const Program before = next(Connected).program;
    launcher->bring_to_front(game);
    REQUIRE(prints("active"));
    restart();
    CHECK(next(Found).program.token == before.token);
    CHECK(launcher->front() == game);

    daemon.start();
    REQUIRE(prints("disconnected"));
    REQUIRE(until([&] {
        daemon.device().tap(KEY_SPACE);
        return read_file(output).find("release Player/Jump") != std::string::npos;
    }));
    CHECK(std::none_of(events.begin(), events.end(),
                       [](auto& one) { return one.kind == Disconnected; }));
    launcher->quit(game);
    CHECK(next(Ended).program.id == game);
}

TEST_CASE_METHOD(LiveLauncher, "a launcher's mistakes get their cause and leave nothing behind") {
#ifndef INPUTD_EMULATED // Under qemu-user, posix_spawn() does not hear that exec() failed.
    CHECK_THROWS_WITH(launcher->start({"/no/such/game"}), has_text("No such file"));
#endif
    CHECK_THROWS_AS(launcher->start({}), Error);
    CHECK_THROWS_AS(launcher->add({.name = std::string(129, 'x')}), Error);
    CHECK_THROWS_AS(Launcher({.hang_time = {}}), Error);
    CHECK(launcher->programs().empty());
    for (int i = 0; i < 64; ++i) {
        std::ignore = launcher->add();
    }
    CHECK_THROWS_WITH(launcher->add(), has_text("the limit is 64"));
}

TEST_CASE_METHOD(LiveLauncher, "late news of a program that has ended does not bring it back") {
    for (int i = 0; i < 200; ++i) {
        launcher->remove(launcher->add());
    }
    REQUIRE(until([&] { return launcher->in_step(); }));
    CHECK(launcher->programs().empty());
    CHECK(std::none_of(events.begin(), events.end(), [](const ProgramEvent& event) {
        return event.kind == ProgramEventKind::Found;
    }));
}

TEST_CASE_METHOD(LiveLauncher, "a token serves a manager in the launcher's own process") {
    const ProgramId core = launcher->add();
    LivePlayer game({.socket = daemon.socket(), .token = launcher->find(core)->token});
    REQUIRE(game.reaches(StatusCode::Captured));
    launcher->bring_to_front(core);
    CHECK_FALSE(launcher->in_step());
    CHECK(until([&] { return launcher->in_step(); }));
    REQUIRE(game.reaches(StatusCode::Active));
    REQUIRE(game.until([&] { return !game.input.devices().empty(); }));
    const Time pressed = daemon.device().key(KEY_SPACE, 1);
    CHECK(game.next(1) == "+Jump");
    CHECK(until([&] {
        const Duration since = monotonic_now() - pressed;
        return launcher->idle_time() <= since;
    }));
    launcher->remove(core);
    CHECK(game.next(1) == "-Jump(access)");
}

TEST_CASE_METHOD(LiveLauncher, "a press just after a change of the front goes to the new front") {
    const std::array ids{launcher->add(), launcher->add()};
    LivePlayer first({.socket = daemon.socket(), .token = launcher->find(ids[0])->token});
    LivePlayer second({.socket = daemon.socket(), .token = launcher->find(ids[1])->token});
    REQUIRE(second.until([&] { return !second.input.devices().empty(); }));
    REQUIRE(first.until([&] { return !first.input.devices().empty(); }));
    for (std::size_t round = 0; round < 200; ++round) {
        launcher->bring_to_front(ids.at(round % 2));
        daemon.device().tap(KEY_SPACE);
        REQUIRE((round % 2 == 0 ? first : second).next(2) == "+Jump -Jump");
    }
    CHECK((first.poll().empty() && second.poll().empty()));
    CHECK(launcher->wait({})); // The daemon's answers have waited for this poll.
    launcher->poll();
    CHECK(launcher->in_step());
}

TEST_CASE_METHOD(LiveLauncher,
                 "a change of the front waits for a stopped daemon, but not for ever") {
    daemon.process().stop();
    const Time before = monotonic_now();
    launcher->pause();
    CHECK(monotonic_now() - before >= std::chrono::milliseconds(100));
    daemon.process().signal(SIGCONT);
    CHECK(until([&] { return launcher->in_step(); }));
}

} // namespace inputd::test
