/* The C API: prints each press, lights a red dot on Space, and quits on Esc. */
#include <inputd/inputd.h>

#include <stdio.h>

static void show_dot(const char* key, const inputd_dot_state* state, void* owner) {
    (void)owner;
    printf("%s is %s\n", key, state->is_on ? "on" : "off");
}

static bool play(inputd_manager* input, inputd_dots* dots, inputd_error* error) {
    inputd_action_state jump = {0};
    inputd_action_state menu = {0};
    while (!menu.just_pressed) {
        inputd_wait(input, 16);
        if (!inputd_poll(input, error) || !inputd_get_action(input, "Player/Jump", &jump, error) ||
            !inputd_get_action(input, "Player/Menu", &menu, error) ||
            (jump.just_pressed && !inputd_dots_set(dots, "mail.reward", true, error))) {
            return false;
        }
        const inputd_event* event = NULL;
        for (size_t i = 0; (event = inputd_get_event(input, i)) != NULL; ++i) {
            if (event->type == INPUTD_EVENT_BUTTON && event->value == 1) {
                printf("pressed %s\n", event->name);
            }
        }
    }
    return true;
}

int main(void) {
    inputd_error error;
    const inputd_options options = {.size = sizeof options, .name = "c-client"};
    inputd_manager* input = inputd_connect(&options, &error);
    inputd_dots* dots = input != NULL ? inputd_dots_create(NULL, NULL, &error) : NULL;
    const bool ok = dots != NULL && inputd_dots_subscribe(dots, NULL, "mail", show_dot, &error) &&
                    play(input, dots, &error);
    if (!ok) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    inputd_dots_destroy(dots);
    inputd_destroy(input);
    return ok ? 0 : 1;
}
