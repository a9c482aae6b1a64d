/* Running another program, without a shell. */
#ifndef GF_REPORT_PLOT_PROCESS_H
#define GF_REPORT_PLOT_PROCESS_H

#include "core/memory.h"
#include "core/text/span.h"

/* Finds `arguments[0]` on the PATH, feeds it `input`, and adds what it prints to `output`. If it
 * cannot start or does not exit with 0, the error quotes the end of what it complained of. The
 * caller must be ignoring SIGPIPE. */
bool gf_run_program(const char *const *arguments, gf_span input, gf_buffer *output,
                    gf_error *error);

#endif
