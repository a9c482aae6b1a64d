#include "report/excerpt.h"
#include "unit/harness.h"

enum { ROWS = 200 };

typedef struct {
    int order;
    double score;
} row;

static const gf_field columns[] = {{GF_FIELD(row, order)}, {GF_FIELD(row, score)}, {0}};

/* Whether `a`, which came later, goes before `b`. */
static bool overtakes(row a, row b, bool descending)
{
    if (isnan(a.score) || isnan(b.score))
        return !isnan(a.score);
    return descending ? a.score > b.score : a.score < b.score;
}

static void check_against_insertion_sort(unsigned seed, int top, bool descending)
{
    gf_error error;
    gf_excerpt kept = {columns, ROWS};
    gf_rows *rows = gf_rows_new(NULL, columns, NULL, &error);
    ASSERT_OK(rows && gf_rows_add_filter(rows, "order!=3", &error) &&
              gf_rows_set_order(rows, descending ? "-score" : "score", &error) &&
              gf_rows_add_sink(rows, gf_excerpt_sink(&kept), &error));
    gf_rows_set_top(rows, top);

    row sorted[ROWS];
    int count = 0;
    for (int i = 0; i < ROWS; i++) {
        const int score = rand_r(&seed) % 12;
        const row next = {i, score == 0 ? GF_NULL : score};
        ASSERT_OK(gf_rows_push(rows, NULL, &next));
        if (i == 3)
            continue;
        int at = count++;
        for (; at > 0 && overtakes(next, sorted[at - 1], descending); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = next;
    }
    ASSERT_OK(gf_rows_finish(rows, &error));
    ASSERT(kept.count == (top < count ? top : count), "%d rows for top %d", (int)kept.count, top);
    for (size_t i = 0; i < gf_excerpt_size(&kept); i++)
        ASSERT(gf_excerpt_row(&kept, i)[0].integer == sorted[i].order, "row %zu of top %d", i, top);
    gf_excerpt_free(&kept);
    gf_rows_free(rows);
}

TEST(the_top_rows_are_those_of_a_stable_sort_with_nulls_last)
{
    for (int top = 0; top <= ROWS + 1; top++) {
        check_against_insertion_sort((unsigned)top, top, false);
        check_against_insertion_sort((unsigned)top, top, true);
    }
}

TEST(an_excerpt_has_the_first_and_last_rows_and_counts_the_gap)
{
    gf_error error;
    for (int count = 0; count < 20; count++) {
        gf_excerpt kept = {columns, 3};
        for (int i = 0; i < count; i++)
            ASSERT_OK(gf_excerpt_sink(&kept).write(
                &kept, (gf_value[]){{GF_VALUE_INTEGER, .integer = i}, {GF_VALUE_NULL}}, &error));
        int64_t expected = 0;
        for (size_t i = 0; i < gf_excerpt_size(&kept); i++, expected++) {
            expected += gf_excerpt_gap(&kept, i);
            ck_assert_int_eq(gf_excerpt_row(&kept, i)[0].integer, expected);
        }
        ck_assert_int_eq(expected, count);
        ck_assert_uint_le(gf_excerpt_size(&kept), 3 + GF_EXCERPT_TAIL);
        gf_excerpt_free(&kept);
    }
}

static bool refuse_row(void *context, const gf_value *cells, gf_error *error)
{
    (void)cells;
    ++*(int *)context;
    return gf_fail_environment(error, "the disk is full");
}

TEST(after_a_failed_write_no_row_is_taken)
{
    gf_error error;
    int calls = 0;
    gf_rows *rows = gf_rows_new(NULL, columns, NULL, &error);
    ASSERT_OK(rows && gf_rows_add_sink(rows, (gf_row_sink){refuse_row, &calls}, &error));
    ck_assert(!gf_rows_push(rows, NULL, &(row){0}) && !gf_rows_push(rows, NULL, &(row){1}));
    ASSERT_REFUSED(gf_rows_finish(rows, &error), "the disk is full");
    ck_assert_int_eq(calls, 1);
    gf_rows_free(rows);
}
