#include "report/baseline/align.h"
#include "unit/harness.h"

enum { LONGEST = 12 };

typedef struct {
    const char *old, *is;
    size_t next_old, next_new;
    double cost;
    char script[2 * LONGEST + 1]; /* = same, ~ changed, - missing, + added */
    size_t steps;
} words;

/* A capital is a key: it cannot turn into anything else. */
static double letter_distance(void *context, size_t i, size_t j)
{
    const words *of = context;
    const bool is_key = of->old[i] < 'a' || of->is[j] < 'a';
    return of->old[i] == of->is[j] ? 0 : is_key ? GF_NONE : 1;
}

static void record(void *context, size_t i, size_t j)
{
    words *of = context;
    ASSERT(i == GF_NO_ITEM || i == of->next_old++, "old item %zu is out of turn", i);
    ASSERT(j == GF_NO_ITEM || j == of->next_new++, "new item %zu is out of turn", j);
    const bool alone = i == GF_NO_ITEM || j == GF_NO_ITEM;
    const double distance = alone ? 0 : letter_distance(of, i, j);
    of->cost += alone ? 1 : 1.9 * distance;
    if (of->steps < sizeof of->script - 1)
        of->script[of->steps] = "=~-+"[alone ? 2 + (i == GF_NO_ITEM) : distance > 0];
    of->steps++;
}

static words aligned(const char *old, const char *is)
{
    words of = {old, is};
    ASSERT(gf_align(&(gf_alignment){strlen(old), strlen(is), letter_distance, record, &of}),
           "memory");
    ASSERT(of.next_old == strlen(old) && of.next_new == strlen(is), "an item was left out");
    return of;
}

TEST(simple_edits_are_seen_as_they_were_made)
{
    ck_assert_str_eq(aligned("abcd", "abxcd").script, "==+==");
    ck_assert_str_eq(aligned("abcd", "acd").script, "=-==");
    ck_assert_str_eq(aligned("abcd", "axcd").script, "=~==");
    ck_assert_str_eq(aligned("abcde", "bcdex").script, "-====+");
    ck_assert_str_eq(aligned("ABC", "AXC").script, "=-+=");
    ck_assert_str_eq(aligned("", "ab").script, "++");
    ck_assert_str_eq(aligned("", "").script, "");
}

static double least_cost(words of)
{
    double cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= strlen(of.old); i++)
        for (size_t j = 0; j <= strlen(of.is); j++)
            cost[i][j] = i == 0 || j == 0
                             ? (double)(i + j)
                             : fmin(fmin(cost[i - 1][j], cost[i][j - 1]) + 1,
                                    cost[i - 1][j - 1] + 1.9 * letter_distance(&of, i - 1, j - 1));
    return cost[strlen(of.old)][strlen(of.is)];
}

TEST(the_cost_is_that_of_a_full_table_of_edit_distances)
{
    unsigned seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        char text[2][LONGEST + 1] = {{0}};
        for (int side = 0; side < 2; side++)
            for (int i = rand_r(&seed) % (LONGEST + 1); i-- > 0;)
                text[side][i] = "abcAB"[rand_r(&seed) % 5];
        const words found = aligned(text[0], text[1]);
        ASSERT_NEAR(found.cost, least_cost(found), 1e-9);
    }
}

static char *random_text(size_t size, unsigned seed)
{
    char *text = calloc(size + 1, 1);
    ck_assert_ptr_nonnull(text);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)('a' + rand_r(&seed) % 26);
    return text;
}

TEST(scattered_edits_in_a_long_sequence_are_found)
{
    enum { SIZE = 20000, EVERY = 1000 };
    char *old = random_text(SIZE, 1), *is = random_text(SIZE, 1);
    for (size_t at = SIZE - EVERY; at > 0; at -= EVERY)
        memmove(is + at, is + at + 1, strlen(is + at));
    ASSERT_NEAR(aligned(old, is).cost, 19, 0);
    free(old);
    free(is);
}

TEST(sequences_too_unlike_to_search_are_still_gone_through)
{
    char *old = random_text(300000, 1), *is = random_text(200000, 2);
    ck_assert_uint_eq(aligned(old, is).steps, 300000);
    free(old);
    free(is);
}
