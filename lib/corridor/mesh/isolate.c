#include "corridor/mesh/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_SECONDS = 10, MOST_GIB = 2 };

/* A child waits for ever on a lock that another thread held at the fork. The C library guards its
 * own against that, but ASan's allocator does not, so a child that stalls is started again. */
enum { FIRST_PATIENCE = 1, GROWTH = 8, MOST_PATIENCE = 64 }; /* in seconds */

typedef struct {
    bool finished;
    unsigned char result[] __attribute__((aligned));
} shared_memory;

/* The limit on memory is on top of this, which under a sanitizer is terabytes. */
static rlim_t address_space_in_use(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    const bool known = file && fgets(pages, sizeof pages, file);
    if (file)
        fclose(file);
    return known ? strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
}

/* A limit that is lower already stays, since raising it fails. */
static void limit(int resource, rlim_t most)
{
    setrlimit((unsigned)resource, &(struct rlimit){most, most});
}

static void rewind_watchdog(int signal_number)
{
    (void)signal_number;
    struct itimerval timer;
    getitimer(ITIMER_REAL, &timer);
    setitimer(ITIMER_REAL, &(struct itimerval){timer.it_interval, timer.it_interval}, NULL);
}

/* SIGALRM ends the process once it has used next to no processor time for that many seconds. */
static void start_watchdog(int patience)
{
    const struct timeval kick = {.tv_usec = 10000}, wait = {.tv_sec = patience};
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = rewind_watchdog, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){kick, kick}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){wait, wait}, NULL);
}

static _Noreturn void be_the_child(gf_corridor_job *job, const void *given, shared_memory *shared,
                                   int patience)
{
    start_watchdog(patience);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, MOST_SECONDS);
    limit(RLIMIT_AS, address_space_in_use() + ((rlim_t)MOST_GIB << 30));
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    job(given, shared->result);
    shared->finished = true;
    _exit(0);
}

/* The signal that ended the child; 0 if none did, and -1 if it could not be started. */
static int run_child(gf_corridor_job *job, const void *given, shared_memory *shared, size_t size,
                     int patience)
{
    memset(shared->result, 0, size);
    const pid_t child = fork();
    if (child == 0)
        be_the_child(job, given, shared, patience);
    if (child < 0)
        return -1;
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool explain(int ending, gf_error *error)
{
    if (ending < 0)
        return gf_fail_environment(error, "cannot start a process to read it: %s", strerror(errno));
    if (ending == SIGALRM)
        return gf_fail_environment(error, "reading it stalled for %d s", MOST_PATIENCE);
    if (ending == SIGKILL)
        return gf_fail(error,
                       "is damaged, or too intricate to be read in %d s and %d GiB; export only "
                       "the floors, walls and triggers",
                       MOST_SECONDS, MOST_GIB);
    return gf_fail(error, "is damaged, and cannot be read; export it again");
}

bool gf_corridor_isolate(gf_corridor_job *job, const void *given, void *result, size_t size,
                         gf_error *error)
{
    const size_t mapped = sizeof(shared_memory) + size;
    shared_memory *shared =
        mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return gf_fail_memory(error);
    int ending = SIGALRM;
    for (int patience = FIRST_PATIENCE; patience <= MOST_PATIENCE && ending == SIGALRM;
         patience *= GROWTH)
        ending = run_child(job, given, shared, size, patience);
    const bool ok = shared->finished || explain(ending, error);
    if (ok)
        memcpy(result, shared->result, size);
    munmap(shared, mapped);
    return ok;
}
