/* Stands in for libFuzzer's main, so that any compiler can run a target on saved inputs. */
#include "fuzz/support.h"

#include <gsl/gsl_errno.h>
#include <sys/stat.h>

int main(int argc, char **argv)
{
    gsl_set_error_handler_off();
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        struct stat status;
        REQUIRE(file && fstat(fileno(file), &status) == 0);
        const size_t size = (size_t)status.st_size;
        uint8_t *bytes = malloc(size ? size : 1); /* no more, so that ASan sees an overrun */
        REQUIRE(bytes && fread(bytes, 1, size, file) == size);
        fclose(file);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(bytes, size);
        free(bytes);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
