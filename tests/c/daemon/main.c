/* The parts of the C API that need a daemon, which $INPUTD_SOCKET names. With an argument, this is
 * the game that the launcher starts: it polls until it is told to quit. */
#include "../check.h"

#include <stddef.h>
#include <unistd.h>

#define EVENTUALLY(condition)                                                                      \
    for (const int64_t end = inputd_now_us() + 60000000; !(condition);) {                          \
        check(inputd_now_us() < end, __FILE__, __LINE__, #condition);                              \
        (void)inputd_wait(idle, 2);                                                                \
    }

static inputd_manager* idle; /* Nothing ever wakes it. */

static bool has_status(inputd_manager* input, inputd_status status) {
    return inputd_poll(input, &error) && inputd_get_status(input, NULL) == status;
}

static void a_kept_tree_outlives_its_host(void) {
    inputd_dots* host = inputd_dots_create("game", NULL, &error);
    CHECK(inputd_dots_set_kept(host, true, &error) && inputd_dots_set(host, "mail", true, &error));
    EVENTUALLY(inputd_dots_poll(host, &error) && inputd_dots_in_step(host));
    CHECK(inputd_dots_get_status(host, NULL) == INPUTD_STATUS_ACTIVE && inputd_dots_fd(host) >= 0);
    inputd_dots_destroy(host);

    inputd_dots* mirror = inputd_dots_mirror("game", NULL, &error);
    inputd_dot_state mail;
    EVENTUALLY(inputd_dots_poll(mirror, &error) && inputd_dots_get(mirror, "mail", &mail, &error) &&
               mail.is_on);
    FAILS(inputd_dots_clear_all(mirror, &error), "read-only");
    inputd_dots_destroy(mirror);
}

static const inputd_program_event* news_of(inputd_launcher* launcher,
                                           inputd_program_event_kind kind) {
    (void)inputd_launcher_wait(launcher, 2);
    CHECK(inputd_launcher_poll(launcher, &error));
    const inputd_program_event* event = NULL;
    for (size_t i = 0;
         (event = inputd_launcher_get_event(launcher, i)) != NULL && event->kind != kind; ++i) {
    }
    return event;
}

static void a_launcher_starts_a_game_and_ends_it(inputd_launcher* launcher, const char* self) {
    const inputd_options options = {.size = sizeof options,
                                    .reserved_actions = LIST("Player/Menu"),
                                    .transport = INPUTD_TRANSPORT_SHARED_MEMORY};
    inputd_manager* menu = inputd_connect(&options, &error);
    const uint64_t game = inputd_launcher_start(launcher, LIST(self, "game"), NULL, &error);
#ifndef INPUTD_EMULATED /* Under qemu-user, posix_spawn() does not hear that exec() failed. */
    FAILS(inputd_launcher_start(launcher, LIST("/no/such/game"), NULL, &error), "/no/such/game");
#endif
    const inputd_program_event* event = NULL;
    EVENTUALLY((event = news_of(launcher, INPUTD_PROGRAM_CONNECTED)) != NULL);
    CHECK(event->program->id == game && event->program->connected && event->exit_status == -1);
    EVENTUALLY(has_status(menu, INPUTD_STATUS_ACTIVE));

    CHECK(inputd_launcher_bring_to_front(launcher, game, &error) &&
          inputd_launcher_get_front(launcher) == game);
    EVENTUALLY(inputd_launcher_poll(launcher, &error) && has_status(menu, INPUTD_STATUS_CAPTURED));
    EVENTUALLY(inputd_launcher_poll(launcher, &error) && inputd_launcher_in_step(launcher));
    CHECK(inputd_launcher_set_paused(launcher, true, &error) &&
          inputd_launcher_is_paused(launcher));
    EVENTUALLY(inputd_launcher_poll(launcher, &error) && has_status(menu, INPUTD_STATUS_ACTIVE));

    CHECK(inputd_launcher_quit(launcher, game, 30000, &error));
    EVENTUALLY((event = news_of(launcher, INPUTD_PROGRAM_ENDED)) != NULL);
    CHECK(event->exit_status == 128 + 15 && inputd_launcher_get_program(launcher, 0) == NULL);
    CHECK(inputd_launcher_bring_to_front(launcher, game, &error) &&
          inputd_launcher_get_front(launcher) == 0);
    inputd_destroy(menu);
}

static void a_token_is_made_for_a_program_of_ones_own(inputd_launcher* launcher) {
    const inputd_program_options options = {.size = sizeof options, .name = "own"};
    const uint64_t id = inputd_launcher_add(launcher, &options, &error);
    CHECK(inputd_launcher_set_pid(launcher, id, getppid(), &error));
    const inputd_program* program = inputd_launcher_get_program(launcher, 0);
    CHECK(program != NULL && same(program->name, "own") && program->pid == getppid());
    char** environment = inputd_launcher_get_environment(launcher, id, &error);
    CHECK(environment != NULL && strstr(environment[0], program->token) != NULL);
    inputd_free(environment);
    CHECK(inputd_launcher_remove(launcher, id, &error) &&
          inputd_launcher_get_program(launcher, 0) == NULL);
}

static void a_profile_is_read_only_where_the_options_have_one(inputd_launcher* launcher) {
    inputd_program_options options = {.size = sizeof options, .profile = "/no/such/profile.toml"};
    CHECK(inputd_launcher_add(launcher, &options, &error) == 0 &&
          strstr(error.message, "profile.toml") != NULL);
    options.size = offsetof(inputd_program_options, profile); /* As a program of 1.1.0 has it. */
    const uint64_t id = inputd_launcher_add(launcher, &options, &error);
    CHECK(id != 0 && inputd_launcher_remove(launcher, id, &error));
}

int main(int argc, char** argv) {
    if (argc > 1) {
        inputd_manager* input = inputd_connect(NULL, &error);
        for (int i = 0; i < 1200 && inputd_poll(input, &error); ++i) {
            (void)inputd_wait(input, 100);
        }
        return 1;
    }
    inputd_source* nothing = inputd_local_create(NULL, &error);
    const inputd_options asleep = {.size = sizeof asleep, .source = nothing};
    idle = inputd_connect(&asleep, &error);
    CHECK(inputd_poll(idle, &error));
    a_kept_tree_outlives_its_host();

    const inputd_launcher_options options = {
        .size = sizeof options, .name = "menu", .hang_time_ms = 60000};
    inputd_launcher* launcher = inputd_launcher_create(&options, &error);
    EVENTUALLY(inputd_launcher_poll(launcher, &error) &&
               inputd_launcher_get_status(launcher, NULL) == INPUTD_STATUS_ACTIVE);
    a_launcher_starts_a_game_and_ends_it(launcher, argv[0]);
    a_token_is_made_for_a_program_of_ones_own(launcher);
    a_profile_is_read_only_where_the_options_have_one(launcher);
    CHECK(inputd_launcher_fd(launcher) >= 0 && inputd_launcher_get_idle_us(launcher) > 0);

    inputd_launcher_destroy(launcher);
    inputd_destroy(idle);
    inputd_source_destroy(nothing);
    return 0;
}
