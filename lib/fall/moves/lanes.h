/* Many boards at once. A file defines VECTOR_BYTES before it includes this one.
 *
 * Each 16-bit lane of a vector is one column of a different board, so a sideways move is only a
 * change of index. Columns are stored upside down, with the floor after bit 15, so that a single
 * addition lets a piece fall as far as it can: the carry runs through the free positions. */
#ifndef GF_FALL_MOVES_LANES_H
#define GF_FALL_MOVES_LANES_H

#include "fall/rotation/piece.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef uint16_t lanes __attribute__((vector_size(VECTOR_BYTES)));

enum { LANES = VECTOR_BYTES / 2, ROWS = 16 };

/* The lanes from `count` on hold boards too, which do not matter. */
typedef struct {
    lanes columns[GF_FALL_MAX_WIDTH];
    int count;
} batch;

/* A bit for each lane that is not zero. */
ALWAYS_INLINE uint32_t nonzero(lanes bits)
{
#if VECTOR_BYTES == 64 && defined(__AVX512BW__)
    return _mm512_test_epi16_mask((__m512i)bits, (__m512i)bits);
#elif VECTOR_BYTES == 32 && defined(__AVX2__)
    const __m256i set = (__m256i)(bits != 0);
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(set), _mm256_extracti128_si256(set, 1)));
#elif VECTOR_BYTES == 16 && defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)(bits != 0), _mm_setzero_si128()));
#else
    uint32_t mask = 0;
    for (int lane = 0; lane < LANES; lane++)
        mask |= (uint32_t)(bits[lane] != 0) << lane;
    return mask;
#endif
}

/* The number of set bits in each lane. */
ALWAYS_INLINE lanes popcount(lanes bits)
{
#if VECTOR_BYTES == 32 && defined(__AVX2__)
    const __m256i in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_shuffle_epi8(in_nibble, (__m256i)(bits & 0x0F0F));
    const __m256i high = _mm256_shuffle_epi8(in_nibble, (__m256i)(bits >> 4 & 0x0F0F));
    return (lanes)_mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
#else
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0F0F;
    return bits * 0x0101 >> 8;
#endif
}

ALWAYS_INLINE uint32_t in_use(const batch *boards)
{
    return (uint32_t)gf_fall_rows_below(boards->count);
}

/* Of the first `count` lanes. */
ALWAYS_INLINE int sum_of(lanes numbers, int count)
{
    static const uint16_t order[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                     22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    lanes position;
    memcpy(&position, order, sizeof position);
    numbers &= (lanes)(position < (uint16_t)count);
    uint16_t sum = 0; /* 32 boards of 32 x 16 cells have fewer placements than it holds */
    for (int lane = 0; lane < LANES; lane++)
        sum += numbers[lane];
    return sum;
}

ALWAYS_INLINE lanes raised(lanes positions, int rows)
{
    return rows >= 0 ? positions >> rows : positions << -rows;
}

/* `positions`, which lie in `room`, and all of it that they can fall through. */
ALWAYS_INLINE lanes fill_down(lanes positions, lanes room)
{
    return positions | (room & ~(room + positions));
}

/* The positions with none just below them. */
ALWAYS_INLINE lanes floors_of(lanes positions)
{
    return positions & ~(positions >> 1);
}

static inline uint16_t upside_down(uint64_t column)
{
    unsigned bits = column & 0xFFFF;
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return (uint16_t)(bits << 8 | bits >> 8);
}

/* Returns the lane that the copy is in. */
ALWAYS_INLINE int copy_board(batch *to, const batch *from, int lane, int width)
{
    const int copy = to->count++;
#pragma GCC unroll 10
    for (int x = 0; x < width; x++)
        to->columns[x][copy] = from->columns[x][lane];
    return copy;
}

/* `row` is the bit of the shape's lowest row. */
ALWAYS_INLINE void add_piece(batch *boards, int lane, const gf_fall_shape *shape, int x,
                             unsigned row)
{
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        boards->columns[x + shape->cells[i].x][lane] |= (uint16_t)(row >> shape->cells[i].y);
}

ALWAYS_INLINE void clear_full_rows(batch *boards, int width)
{
    lanes full = ~(lanes){0};
    for (int x = 0; x < width; x++)
        full &= boards->columns[x];
    while (nonzero(full)) {
        const lanes moving = (full ^ (full - 1)) & (lanes)(full != 0); /* down to the first */
        for (int x = 0; x < width; x++)
            boards->columns[x] =
                (boards->columns[x] & ~moving) | (boards->columns[x] << 1 & moving);
        full &= ~moving;
    }
}

#endif
