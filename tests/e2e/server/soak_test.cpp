#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/live_player.hpp"
#include "tests/support/memory.hpp"
#include "tests/support/pipe_daemon.hpp"

#include <csignal>

namespace inputd::test {

namespace {

/// A daemon, four client processes that suffer, and one client that lives through it all.
class Soak {
public:
    Soak() { REQUIRE(survivor_.reaches(StatusCode::Active)); }

    void suffer(int faults, bool with_restarts) {
        for (int i = 0; i < faults; ++i) {
            daemon_.device().key(dice_.pick(keys_), dice_.below(2));
            daemon_.device().move(1, 1);
            std::unique_ptr<Process>& client = dice_.pick(clients_);
            const int fault = dice_.below(with_restarts ? 4 : 3);
            if (fault == 3) {
                daemon_.start();
                REQUIRE(survivor_.until([&] { return daemon_.inputctl({"status"})->wait() == 0; }));
                REQUIRE(survivor_.reaches(StatusCode::Active));
            } else if (fault == 0 || !client) {
                client = daemon_.inputctl({"watch"});
                REQUIRE((dice_.coin() || client->prints("active")));
            } else {
                client->stop();
                client->signal(fault == 1 ? SIGCONT : 0);
            }
            survivor_.input.poll();
        }
    }

    /// Lets go of the keys, checks that no client holds any, and ends all but the survivor.
    void settle() {
        for (const std::uint16_t key : keys_) {
            daemon_.device().key(key, 0);
        }
        for (auto& client : clients_) {
            client->signal(SIGCONT);
            REQUIRE(eventually([&, seen = client->out().size()] {
                daemon_.device().tap(KEY_ESC);
                survivor_.input.poll();
                return client->out().find("release Player/Menu", seen) != std::string::npos;
            }));
            daemon_.device().tap(KEY_LEFTCTRL);
            REQUIRE(eventually([&] { return client->out().ends_with("release Player/Crouch\n"); }));
            client->signal(SIGTERM);
            REQUIRE(client->wait() == 0);
            CHECK_THAT(client->out(), has_text("held: nothing"));
            client.reset();
        }
        CHECK(survivor_.until([&] {
            const auto status = daemon_.inputctl({"status", "--json"});
            return status->wait() == 0 && status->out().ends_with("\"clients\":1}\n");
        }));
        survivor_.input.poll();
        CHECK(survivor_.heard.alternated);
        CHECK(survivor_.heard.held.empty());
        survivor_.heard.buttons.clear();
        survivor_.heard.text.clear();
    }

    [[nodiscard]] pid_t daemon() const { return daemon_.process().pid(); }

private:
    Dice dice_{7};
    PipeDaemon daemon_;
    LivePlayer survivor_{InputOptions{.socket = daemon_.socket()}};
    std::array<std::unique_ptr<Process>, 4> clients_;
    std::array<std::uint16_t, 4> keys_{KEY_SPACE, KEY_E, KEY_LEFTSHIFT, BTN_LEFT};
};

} // namespace

TEST_CASE("a thousand kills and stops and restarts leave no stuck key and no growth") {
    Soak soak;
    // A restart would hide the daemon's growth, so each process is measured over its own half.
    for (const bool restarts : {true, false}) {
        soak.suffer(100, restarts);
        soak.settle();
        const pid_t pid = restarts ? ::getpid() : soak.daemon();
        const long kib = resident_kib(pid);
        const int descriptors = open_descriptors(pid);
        soak.suffer(400, restarts);
        soak.settle();
        CAPTURE(restarts, kib, resident_kib(pid));
        CHECK(eventually([&] { return open_descriptors(pid) <= descriptors; }));
        CHECK((!can_measure_memory || resident_kib(pid) < kib + 512));
    }
}

} // namespace inputd::test
