/* The bytes of a source, unpacked if they are gzip. */
#ifndef GF_INPUT_TEXT_BYTES_H
#define GF_INPUT_TEXT_BYTES_H

#include "input/reading.h"

typedef struct gf_bytes gf_bytes;

/* Enters the file in the ledger, if the source has one. */
gf_bytes *gf_bytes_open(const gf_source *source, gf_error *error);
void gf_bytes_close(gf_bytes *bytes);

/* Reads `room` bytes, or as many as are left. */
bool gf_bytes_read(gf_bytes *bytes, void *out, size_t room, size_t *size, gf_error *error);

#endif
