/* Growing arrays, growing strings, and an arena for things that are freed together. */
#ifndef GF_CORE_MEMORY_H
#define GF_CORE_MEMORY_H

#include "core/basics.h"

/* A growing array: `GF_ARRAY(gf_vec2) points = {0};`. Release it with free(points.items). */
#define GF_ARRAY(Type)          \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

/* Appends a value. False if memory ran out, in which case the array is unchanged. */
#define GF_PUSH(array, ...)                                               \
    (((array)->count < (array)->capacity ||                               \
      gf_reserve(&(array)->items, &(array)->capacity, (array)->count + 1, \
                 sizeof(__typeof__(*(array)->items)))) &&                 \
     (array)->items && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Makes room for `wanted` items behind the pointer that `items_address` points to. */
bool gf_reserve(void *items_address, size_t *capacity, size_t wanted, size_t item_size);

/* A growing string. Like a stream, it remembers a failure, so check once at the end. */
typedef struct {
    char *data; /* NUL-terminated, or NULL while empty */
    size_t size, capacity;
    bool failed;
} gf_buffer;

void gf_buffer_append(gf_buffer *buffer, const void *bytes, size_t size);
void gf_buffer_add(gf_buffer *buffer, const char *text);
void gf_buffer_put(gf_buffer *buffer, char character);
void gf_buffer_printf(gf_buffer *buffer, const char *format, ...) GF_PRINTF(2, 3);
const char *gf_buffer_text(const gf_buffer *buffer); /* never NULL */
void gf_buffer_clear(gf_buffer *buffer);
void gf_buffer_free(gf_buffer *buffer);

/* Starts as {0}. Allocations are zeroed, and are NULL (setting `failed`) if memory ran out. */
typedef struct {
    struct gf_arena_block *newest;
    bool failed;
} gf_arena;

void *gf_arena_alloc(gf_arena *arena, size_t size);
char *gf_arena_copy(gf_arena *arena, const char *bytes, size_t size); /* adds a NUL */
char *gf_arena_text(gf_arena *arena, const char *text);               /* NULL stays NULL */
char *gf_arena_printf(gf_arena *arena, const char *format, ...) GF_PRINTF(2, 3);
char *gf_arena_vprintf(gf_arena *arena, const char *format, va_list arguments) GF_PRINTF(2, 0);
void gf_arena_free(gf_arena *arena);

#endif
