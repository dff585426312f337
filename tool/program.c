#include "tool/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(pid_t *id, const char *const *argv, FILE *input, int output)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);

    if (error)
        return error;
    if (input)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    for (int target = STDOUT_FILENO; target <= STDERR_FILENO && !error; target++)
        error = posix_spawn_file_actions_adddup2(&actions, output, target);
    if (!error)
        error = posix_spawnp(id, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool program_start(struct program *program, const char *const *argv, FILE *input)
{
    int ends[2];

    if ((input && fseek(input, 0, SEEK_SET) != 0) || pipe2(ends, O_CLOEXEC) != 0)
        return false;
    program->output = fdopen(ends[0], "r");
    int error = program->output ? spawn(&program->id, argv, input, ends[1]) : errno;

    close(ends[1]);
    if (error && program->output)
        fclose(program->output);
    else if (error)
        close(ends[0]);
    errno = error;
    return !error;
}

bool program_finish(struct program *program, bool at_once)
{
    int status;

    if (at_once)
        kill(program->id, SIGKILL);
    fclose(program->output);
    return waitpid(program->id, &status, 0) == program->id && status == 0;
}
