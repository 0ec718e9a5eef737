// The least that any judge must do: no limits, no containment and no comparing.
// Usage: spawn PROGRAM FOLDER COUNT
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    char *command[] = {argv[1], NULL}, *environment[] = {NULL}, input[4096];
    for (int test = 0; test < atoi(argv[3]); test++) {
        snprintf(input, sizeof input, "%s/%05d.in", argv[2], test);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
        pid_t child;
        if (posix_spawn(&child, argv[1], &actions, NULL, command, environment) != 0) return 1;
        waitpid(child, NULL, 0);
        posix_spawn_file_actions_destroy(&actions);
    }
}
