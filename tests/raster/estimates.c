/* The binary32 estimates of formulas hold the plain model's value. The kernel test would see a
 * bound that is a little too small only at the rare pixel where it mattered. */
#include "raster/vector/formula_estimate.h"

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

static void check_formula(uint64_t *seed, const char *text, const formula *parsed, tally *seen) {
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
    tally seen = {0};
    for (uint64_t seed = 1, n = 0; n < FORMULAS; n++) {
        char text[SCONCE_MAX_FORMULA_LENGTH + 1];
        write_random_formula(&seed, text);
        sconce_error error;
        formula *parsed = sconce_formula_parse(text, &error);
        assert_ok(parsed, error);
        if (can_estimate_formula(parsed))
            check_formula(&seed, text, parsed, &seen);
        free(parsed);
    }
    ck_assert(seen.all > 200000 && seen.sharp > seen.all * 3 / 4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_formulas_estimate_holds_its_value);
}
