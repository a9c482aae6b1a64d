/* Output that is all or nothing: a file is written beside its destination and renamed over it when
 * complete, so that a failed or interrupted run leaves the old one as it was. */
#ifndef GF_REPORT_OUTPUT_H
#define GF_REPORT_OUTPUT_H

#include "core/memory.h"

#include <stdio.h>

typedef struct gf_output gf_output;

/* A `path` of NULL or "-" is standard output. A device or pipe is written directly. */
gf_output *gf_output_open(const char *path, gf_error *error);
bool gf_is_standard_output(const char *path);

/* A nameless temporary file, for rows that must wait for the verdict. */
gf_output *gf_output_spool(gf_error *error);

/* Where it will be put; NULL if it is a stream. */
const char *gf_output_path(const gf_output *output);
/* Whether bytes have gone where they cannot be taken back. */
bool gf_output_has_sent(const gf_output *output);

FILE *gf_output_stream(const gf_output *output);
bool gf_output_is_terminal(const gf_output *output);

bool gf_output_write(gf_output *output, const void *bytes, size_t size, gf_error *error);
/* Writes the buffer and empties it; a buffer that ran out of memory is an error. */
bool gf_output_drain(gf_output *output, gf_buffer *buffer, gf_error *error);
bool gf_output_copy(gf_output *output, gf_output *spool, gf_error *error);

/* Flushes, and closes a file; it is not yet in place. */
bool gf_output_finish(gf_output *output, gf_error *error);
/* Finishes, and puts the file in place. */
bool gf_output_commit(gf_output *output, gf_error *error);
/* Discards whatever was not committed. */
void gf_output_free(gf_output *output);

/* Whether writing failed because the reader closed the pipe. */
bool gf_output_closed(const gf_output *output);

/* Makes a closed pipe or a size limit an ordinary write error, and removes unfinished files when a
 * signal ends the program. Outputs must then be opened and freed on one thread. */
void gf_output_handle_signals(void);

#endif
