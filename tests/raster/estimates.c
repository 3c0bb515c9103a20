/* The binary32 estimates of formulas, and their Taylor models, hold the plain model's value. The
 * kernel test would see a bound that is a little too small only at the rare pixel where it
 * mattered. */
#include "raster/vector/formula_estimate.h"
#include "raster/vector/formula_expansion.h"

#include "light/light.h"
#include "support/random.h"
#include "support/random_shapes.h"
#include "support/support.h"

enum { FORMULAS = 6000 };

/* d is x along the first row. */
static double plain_value(const formula *parsed, double d, float p) {
    uint8_t white[4] = {255, 255, 255, 255};
    const light_shape shape = {
        .x_axis = {1, 0}, .y_axis = {0, 1}, .falloff = parsed, .picture = {white, 1, 1, 4}};
    return sconce_light_at(&(prepared_light){.radius = 1, .attenuation = p, .shape = &shape},
                           (point){d, 0})
        .falloff;
}

typedef struct tally {
    int64_t all, sharp;
} tally;

typedef void formula_check(uint64_t *seed, const char *text, const formula *parsed, tally *seen);

static tally check_random_formulas(formula_check *check) {
    tally seen = {0};
    for (uint64_t seed = 1, n = 0; n < FORMULAS; n++) {
        char text[SCONCE_MAX_FORMULA_LENGTH + 1];
        write_random_formula(&seed, text);
        sconce_error error;
        formula *parsed = sconce_formula_parse(text, &error);
        assert_ok(parsed, error);
        check(&seed, text, parsed, &seen);
        free(parsed);
    }
    return seen;
}

static void check_estimate(uint64_t *seed, const char *text, const formula *parsed, tally *seen) {
    if (!can_estimate_formula(parsed))
        return;
    static estimate_stack stack;
    const float d_error = 0x1p-21F, p = random_float(seed, 0.1, 5);
    const estimate attenuation = exactly(p), zero = exactly(0), one = exactly(1);
    estimate d[STRIP_ROWS];
    for (int32_t i = 0; i < STRIP_ROWS * LANES; i++) {
        d[i / LANES].value[i % LANES] = i < 5 ? (float)i / 4 : random_float(seed, 0, 1.4);
        d[i / LANES].error[i % LANES] = d_error;
    }
    const column_values named[OP_NEGATE] = {
        [OP_D] = {d, 1}, [OP_P] = {&attenuation, 0}, [OP_H] = {&zero, 0}, [OP_N_DOT_L] = {&one, 0}};
    const column_values found = estimate_formula(parsed, named, STRIP_ROWS, &stack);
    for (int32_t i = 0; i < STRIP_ROWS * LANES; i++) {
        const estimate *own = &found.values[i / LANES * found.step];
        const double value = fmin(fmax(own->value[i % LANES], 0), LARGEST_FALLOFF);
        const double error = own->error[i % LANES];
        const double at = d[i / LANES].value[i % LANES] + (double)random_int(seed, -1, 1) * d_error;
        const double plain = plain_value(parsed, at, p);
        if (fabs(plain - value) > 1.01 * error)
            ck_abort_msg("%s at d = %a, p = %a: %.9g, estimated as %.9g within %g", text, at, p,
                         plain, value, error);
        seen->all++;
        seen->sharp += error < 1e-4 * (1 + value);
    }
}

START_TEST(a_formulas_estimate_holds_its_value) {
    const tally seen = check_random_formulas(check_estimate);
    ck_assert(seen.all > 200000 && seen.sharp > seen.all * 3 / 4);
}
END_TEST

/* Over a piece of d^2 that may be far wider than any that a profile would use. */
static void check_expansion(uint64_t *seed, const char *text, const formula *parsed, tally *seen) {
    const float p = random_float(seed, 0.1, 5);
    const double middle = random_float(seed, 0.01, 1),
                 half_range = middle * ldexp(random_float(seed, 0.4, 0.8), -random_int(seed, 0, 4));
    const light_shape shape = {.falloff = parsed};
    const expansion d = root_expansion(real_of(middle), real_of(half_range));
    const expansion f =
        expand_falloff(&(prepared_light){.radius = 1, .attenuation = p, .shape = &shape}, &d);
    for (int32_t step = -8; step <= 8; step++) {
        double value = 0;
        for (int32_t k = DEGREE; k >= 0; k--)
            value = value * (step / 8.0) + first_lane(f.terms[k]);
        const double at = sqrt(middle + half_range * (step / 8.0)), error = first_lane(f.error);
        const double plain = plain_value(parsed, at, p);
        if (fabs(plain - fmin(value, LARGEST_FALLOFF)) > error + 1e-15 * plain)
            ck_abort_msg("%s at d = %a, p = %a: %.17g, expanded as %.17g within %g", text, at, p,
                         plain, value, error);
        seen->all++;
        seen->sharp += error < 1e-4 * (1 + value);
    }
}

static void check_expansions(uint64_t *seed, const char *text, const formula *parsed, tally *seen) {
    for (int32_t i = 0; i < 10 && sconce_is_radial(&(light_shape){.falloff = parsed}); i++)
        check_expansion(seed, text, parsed, seen);
}

START_TEST(a_formulas_taylor_model_holds_its_value) {
    const tally seen = check_random_formulas(check_expansions);
    ck_assert(seen.all > 300000 && seen.sharp > seen.all * 3 / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_formulas_estimate_holds_its_value);
    tcase_add_test(tests, a_formulas_taylor_model_holds_its_value);
}
