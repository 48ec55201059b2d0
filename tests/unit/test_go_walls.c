/* The arithmetic of walls, against the same rules applied at one temperature at a time. */
#include <stdlib.h>

#include "base/integers.h"
#include "go/thermography/walls.h"
#include "support/testing.h"

enum {
    KEPT_WALLS = 12,
    STEEPEST = 13 /* so that lines cross at elevenths and thirteenths, which no unit divides */
};

typedef struct wall_pair {
    wall_store *store;
    wall a;
    wall b;
} wall_pair;

/* The next corner of either wall, or of what was made from them. */
static int64_t next_corner(wall_pair pair, wall made, int64_t temperature) {
    return min_i64(wall_next_corner(pair.store, made, temperature),
                   min_i64(wall_next_corner(pair.store, pair.a, temperature),
                           wall_next_corner(pair.store, pair.b, temperature)));
}

/* All three are straight between corners, so it is enough to look at and beside each. */
static int64_t next_to_check(wall_pair pair, wall made, int64_t temperature) {
    bool is_corner = temperature == LOWEST_TEMPERATURE ||
                     next_corner(pair, made, temperature - 1) == temperature;
    return is_corner ? temperature + 1
                     : max_i64(next_corner(pair, made, temperature) - 1, temperature + 1);
}

static int64_t add(int64_t a, int64_t b) {
    return a + b;
}

static wall check_pointwise(wall_pair pair, wall made, int64_t (*rule)(int64_t, int64_t)) {
    for (int64_t at = LOWEST_TEMPERATURE; at < HIGHEST_TEMPERATURE;
         at = next_to_check(pair, made, at)) {
        assert_int_equal(wall_at(pair.store, made, at),
                         rule(wall_at(pair.store, pair.a, at), wall_at(pair.store, pair.b, at)));
    }
    return made;
}

/* Black's score when White has the turn is the score at the temperature before, held between the
 * scaffolds. White's own wall for that turn must be its negative. */
static wall check_scaffolds(wall_store *store, wall own, wall other, wall white_own,
                            wall white_other) {
    wall_pair pair = {store, own, other};
    wall made = wall_from_scaffolds(store, SMX_LEFT, own, other);
    wall white_first =
        wall_max(store, white_own, wall_from_scaffolds(store, SMX_RIGHT, white_own, white_other));
    for (int64_t at = LOWEST_TEMPERATURE; at < HIGHEST_TEMPERATURE;
         at = next_to_check(pair, made, at)) {
        int64_t before = at > LOWEST_TEMPERATURE ? wall_at(store, made, at - 1) : 0;
        assert_int_equal(wall_at(store, made, at), min_i64(max_i64(before, wall_at(store, own, at)),
                                                           wall_at(store, other, at)));
        assert_int_equal(wall_at(store, white_first, at), -wall_at(store, made, at));
    }
    return made;
}

/* Each wall is kept with its negative. Returns how many of the masts were rounded. */
static int combine_at_random(wall_store *store, dice *random) {
    wall walls[KEPT_WALLS][2];
    int rounded = 0;
    for (int i = 0; i < KEPT_WALLS; i++) {
        int points = dice_between(random, -9, 9);
        int slope = dice_between(random, -STEEPEST / 2, STEEPEST / 2 + 1);
        walls[i][0] = wall_shift(level_wall(0), points, slope);
        walls[i][1] = wall_shift(level_wall(0), -points, -slope);
    }
    for (int step = 0; step < 2 * KEPT_WALLS; step++) {
        const wall *a = walls[dice_between(random, 0, KEPT_WALLS - 1)];
        const wall *b = walls[dice_between(random, 0, KEPT_WALLS - 1)];
        wall_pair pair = {store, a[0], b[0]};
        wall higher = check_pointwise(pair, wall_max(store, a[0], b[0]), max_i64);
        wall lower = check_pointwise(pair, wall_min(store, a[0], b[0]), min_i64);
        check_pointwise(pair, wall_sum(store, a[0], b[0]), add);
        wall second = check_scaffolds(store, a[0], b[0], b[1], a[1]);
        rounded += !is_exact_figure(wall_at(store, second, HIGHEST_TEMPERATURE));
        wall made[3][2] = {
            {higher, wall_min(store, a[1], b[1])},
            {lower, wall_max(store, a[1], b[1])},
            {second, wall_max(store, b[1], wall_from_scaffolds(store, SMX_RIGHT, b[1], a[1]))}};
        int points = dice_between(random, -2, 2);
        walls[step % KEPT_WALLS][0] = wall_shift(made[step % 3][0], points, 0);
        walls[step % KEPT_WALLS][1] = wall_shift(made[step % 3][1], -points, 0);
    }
    return rounded;
}

static void test_walls_follow_their_rules_at_every_temperature(void **state) {
    (void)state;
    dice random = {16};
    smx_context *context = smx_context_new();
    wall_store store;
    int rounded = 0;
    assert_int_equal(walls_start(&store, context, false), SMX_OK);
    for (int round = 0; round < test_rounds(2000); round++) {
        rounded += combine_at_random(&store, &random);
    }
    assert_int_equal(store.status, SMX_OK);
    assert_true(rounded > 0);
    walls_free(&store);
    smx_context_free(context);
}

/* The scaffolds 1 - 5t and 6t meet at 1/11, and the scaffolds 1 - t and 2t at 1/3. */
static void test_a_rounded_mast_is_not_taken_for_exact(void **state) {
    (void)state;
    smx_context *context = smx_context_new();
    wall_store store;
    assert_int_equal(walls_start(&store, context, false), SMX_OK);
    wall rounded = wall_from_scaffolds(&store, SMX_LEFT, wall_shift(level_wall(1), 0, -5),
                                       wall_shift(level_wall(0), 0, 6));
    wall exact = wall_from_scaffolds(&store, SMX_LEFT, wall_shift(level_wall(1), 0, -1),
                                     wall_shift(level_wall(0), 0, 2));
    assert_true(llabs(wall_at(&store, rounded, ONE_POINT) - 6 * ONE_POINT / 11) <= 6);
    assert_false(is_exact_figure(wall_at(&store, rounded, ONE_POINT)));
    assert_int_equal(wall_at(&store, exact, ONE_POINT), 2 * ONE_POINT / 3);
    assert_true(is_exact_figure(wall_at(&store, exact, ONE_POINT)));
    walls_free(&store);
    smx_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_walls_follow_their_rules_at_every_temperature),
        cmocka_unit_test(test_a_rounded_mast_is_not_taken_for_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
