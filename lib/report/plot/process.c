#include "report/plot/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 }; /* indexed by the child's descriptor */
enum { LONGEST_SILENCE_S = 120 };

static void close_end(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Returns 0 or an errno. Our ends of the pipes are left in `ours`. */
static int spawn(const char *const *arguments, struct pollfd ours[STREAMS], pid_t *child)
{
    int theirs[STREAMS] = {-1, -1, -1};
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    for (int stream = 0; stream < STREAMS && !failure; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            failure = errno;
            break;
        }
        theirs[stream] = ends[stream != STDIN_FILENO];
        ours[stream].fd = ends[stream == STDIN_FILENO];
        fcntl(ours[stream].fd, F_SETFL, O_NONBLOCK);
        failure = posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    }
    char *const *argv; /* exec's prototype predates const; it changes nothing */
    memcpy(&argv, &arguments, sizeof argv);
    if (!failure)
        failure = posix_spawnp(child, arguments[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int stream = 0; stream < STREAMS; stream++)
        close_end(&theirs[stream]);
    return failure;
}

static bool is_final(ssize_t moved)
{
    return moved == 0 || (moved < 0 && errno != EAGAIN && errno != EINTR);
}

/* Writes and reads in turn, so that neither side can block the other. False if it has hung. */
static bool converse(struct pollfd ours[STREAMS], gf_span input, gf_buffer *received[STREAMS])
{
    while (ours[0].fd >= 0 || ours[1].fd >= 0 || ours[2].fd >= 0) {
        const int ready = poll(ours, STREAMS, 1000 * LONGEST_SILENCE_S);
        if (ready == 0 || (ready < 0 && errno != EINTR))
            return false;
        if (ours[0].fd >= 0 && ours[0].revents) {
            const ssize_t sent = write(ours[0].fd, input.data, input.size);
            input = gf_span_from(input, sent > 0 ? (size_t)sent : 0);
            if (input.size == 0 || is_final(sent))
                close_end(&ours[0].fd);
        }
        for (int stream = 1; stream < STREAMS; stream++) {
            if (ours[stream].fd < 0 || !ours[stream].revents)
                continue;
            char block[1 << 14];
            const ssize_t got = read(ours[stream].fd, block, sizeof block);
            if (got > 0)
                gf_buffer_append(received[stream], block, (size_t)got);
            else if (is_final(got))
                close_end(&ours[stream].fd);
        }
    }
    return true;
}

static gf_span last_line(const gf_buffer *text)
{
    gf_span rest = gf_span_trim(gf_span_of(gf_buffer_text(text))), line = rest;
    while (gf_span_split(&rest, '\n', &line))
        continue;
    return gf_span_trim(line);
}

bool gf_run_program(const char *const *arguments, gf_span input, gf_buffer *output, gf_error *error)
{
    struct pollfd ours[STREAMS] = {{-1, POLLOUT, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}};
    gf_buffer complaints = {0};
    pid_t child = 0;
    const int failure = spawn(arguments, ours, &child);
    if (!failure && !converse(ours, input, (gf_buffer *[]){NULL, output, &complaints})) {
        kill(child, SIGKILL);
        gf_buffer_printf(&complaints, "\nit gave no answer for %d s", LONGEST_SILENCE_S);
    }
    for (int stream = 0; stream < STREAMS; stream++)
        close_end(&ours[stream].fd);
    if (failure == ENOENT)
        return gf_fail_environment(error, "%s is not installed, or not on the PATH", arguments[0]);
    if (failure)
        return gf_fail_environment(error, "cannot run %s: %s", arguments[0], strerror(failure));

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    const gf_span said = last_line(&complaints);
    const bool ok =
        (WIFEXITED(status) && WEXITSTATUS(status) == 0) ||
        gf_fail_environment(error, "%s failed%s%.*s", arguments[0], said.size ? ": " : "",
                            (int)gf_min_size(said.size, 300), said.data);
    gf_buffer_free(&complaints);
    return ok && (!output->failed || gf_fail_memory(error));
}
