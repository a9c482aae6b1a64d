#include "corridor/mesh/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_SECONDS = 10, MOST_GIB = 2 };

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

static _Noreturn void be_the_child(gf_corridor_job *job, const void *given, shared_memory *shared)
{
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, MOST_SECONDS);
    limit(RLIMIT_AS, address_space_in_use() + ((rlim_t)MOST_GIB << 30));
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    job(given, shared->result);
    shared->finished = true;
    _exit(0);
}

/* The signal that ended the child; 0 if none did, and -1 if it could not be started. */
static int run_child(gf_corridor_job *job, const void *given, shared_memory *shared)
{
    const pid_t child = fork();
    if (child == 0)
        be_the_child(job, given, shared);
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
    const int ending = run_child(job, given, shared);
    const bool ok = shared->finished || explain(ending, error);
    if (ok)
        memcpy(result, shared->result, size);
    munmap(shared, mapped);
    return ok;
}
