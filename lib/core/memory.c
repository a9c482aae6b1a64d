#include "core/memory.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool gf_reserve(void *items_address, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return true;
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = *capacity < 8 ? 8 : *capacity;
    while (grown < wanted)
        grown *= 2;

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

/* Where `size` more bytes and a NUL may be written, or NULL. */
static char *buffer_room(gf_buffer *buffer, size_t size)
{
    if (!buffer->failed &&
        !gf_reserve(&buffer->data, &buffer->capacity, buffer->size + size + 1, 1))
        buffer->failed = true;
    return buffer->failed || !buffer->data ? NULL : buffer->data + buffer->size;
}

void gf_buffer_append(gf_buffer *buffer, const void *bytes, size_t size)
{
    char *room = buffer_room(buffer, size);
    if (!room)
        return;
    if (size > 0)
        memcpy(room, bytes, size);
    room[size] = '\0';
    buffer->size += size;
}

void gf_buffer_add(gf_buffer *buffer, const char *text)
{
    gf_buffer_append(buffer, text, strlen(text));
}

void gf_buffer_put(gf_buffer *buffer, char character)
{
    gf_buffer_append(buffer, &character, 1);
}

static size_t formatted_size(const char *format, va_list arguments) GF_PRINTF(1, 0);
static size_t formatted_size(const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    const int size = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return size < 0 ? 0 : (size_t)size;
}

void gf_buffer_printf(gf_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = formatted_size(format, arguments);
    char *room = buffer_room(buffer, size);
    if (room) {
        vsnprintf(room, size + 1, format, arguments);
        buffer->size += size;
    }
    va_end(arguments);
}

const char *gf_buffer_text(const gf_buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

void gf_buffer_clear(gf_buffer *buffer)
{
    buffer->size = 0;
    if (buffer->data)
        buffer->data[0] = '\0';
}

void gf_buffer_free(gf_buffer *buffer)
{
    free(buffer->data);
    *buffer = (gf_buffer){0};
}

enum { FIRST_BLOCK = 1 << 10, LARGEST_BLOCK = 1 << 20 };

struct gf_arena_block {
    struct gf_arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

void *gf_arena_alloc(gf_arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2) {
        arena->failed = true;
        return NULL;
    }
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct gf_arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        const size_t usual = block ? gf_min_size(2 * block->size, LARGEST_BLOCK) : FIRST_BLOCK;
        const size_t room = size > usual ? size : usual;
        block = calloc(1, sizeof *block + room);
        if (!block) {
            arena->failed = true;
            return NULL;
        }
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

char *gf_arena_copy(gf_arena *arena, const char *bytes, size_t size)
{
    char *copy = gf_arena_alloc(arena, size + 1);
    if (copy && size > 0)
        memcpy(copy, bytes, size);
    return copy;
}

char *gf_arena_text(gf_arena *arena, const char *text)
{
    return text ? gf_arena_copy(arena, text, strlen(text)) : NULL;
}

char *gf_arena_vprintf(gf_arena *arena, const char *format, va_list arguments)
{
    const size_t size = formatted_size(format, arguments) + 1;
    char *text = gf_arena_alloc(arena, size);
    if (text)
        vsnprintf(text, size, format, arguments);
    return text;
}

char *gf_arena_printf(gf_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = gf_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void gf_arena_free(gf_arena *arena)
{
    while (arena->newest) {
        struct gf_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->failed = false;
}
