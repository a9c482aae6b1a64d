#include "core/embedded.h"

#include <string.h>

const gf_source *gf_embedded(const char *path)
{
    for (const gf_source *file = gf_embedded_files; file->name; file++)
        if (strcmp(file->name, path) == 0)
            return file;
    return NULL;
}
