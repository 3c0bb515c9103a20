#include "cli/commands.h"
#include "cli/pictures.h"
#include "report/difference.h"

#include <sconce/compare.h>

#include <inttypes.h>

static const command_help HELP = {
    .name = "sconce compare",
    .usage = "EXPECTED.png ACTUAL.png [--max-diff N] [--max-pixels N] [--diff OUT.png]",
    .about =
        "Compares two images pixel by pixel, exactly unless a tolerance is given. For a GPU's\n"
        "picture use 'sconce verify', which needs no tolerance.\n",
    .examples = "  sconce compare golden/dungeon.final.png out.png --diff diff.png\n"
                "  sconce compare a.png b.png --max-diff 1 --max-pixels 20 --json\n",
    .least_operands = 2,
    .most_operands = 2};

typedef struct request {
    sconce_image expected, actual;
    sconce_tolerance tolerance;
    capture_flags capture;
    const char *diff;
    bool json;
} request;

static json_t *as_json(const request *job, const sconce_comparison *result) {
    const bool sized = result->same_size;
    return json_pack("{sb so so so so so s[ii] s[ii]}", "pass", result->pass, "pixels_different",
                     sized ? json_integer(result->pixels_different) : json_null(), "max_diff",
                     sized ? json_integer(result->max_diff) : json_null(), "max_diff_at",
                     result->max_diff ? json_pack("[ii]", result->max_x, result->max_y)
                                      : json_null(),
                     "pixels_over", sized ? json_integer(result->pixels_over) : json_null(),
                     "alpha_different", sized ? json_integer(result->alpha_different) : json_null(),
                     "expected_size", job->expected.width, job->expected.height, "actual_size",
                     job->actual.width, job->actual.height);
}

static void describe(const request *job, const sconce_comparison *result) {
    if (!result->same_size) {
        const size_advice advice =
            explain_size(&job->actual, &job->capture, job->expected.width, job->expected.height);
        say("FAIL: the second image is %s", advice.text);
        return;
    }
    const int32_t pixels = job->expected.width * job->expected.height;
    if (!result->pixels_different)
        say("pass: all %d pixels are the same", pixels);
    else
        say("%s: %" PRId64 " of %d pixels differ; the largest difference is %d, at (%d, %d)",
            result->pass ? "pass" : "FAIL", result->pixels_different, pixels, result->max_diff,
            result->max_x, result->max_y);
    if (result->pixels_different && (job->tolerance.max_diff || job->tolerance.max_pixels))
        say("%" PRId64 " differ by more than %d; %" PRId64 " may", result->pixels_over,
            job->tolerance.max_diff, job->tolerance.max_pixels);
    if (result->alpha_different && !job->tolerance.alpha)
        say("alpha differs in %" PRId64 " pixel%s, which counts only with --alpha",
            result->alpha_different, plural(result->alpha_different));
}

static exit_status compare(const request *job) {
    sconce_comparison result;
    sconce_error error;
    if (!sconce_compare(&job->expected, &job->actual, &job->tolerance, &result, &error) ||
        (job->diff && !report_save_difference(job->diff, &job->expected, &job->actual,
                                              job->tolerance.alpha, &error)))
        return TROUBLE("%s", error.message);
    const exit_status status = result.pass ? STATUS_PASSED : STATUS_FAILED;
    if (job->json)
        return say_json(as_json(job, &result), status);
    describe(job, &result);
    return status;
}

exit_status run_compare(int argc, char **argv) {
    request job = {.tolerance = sconce_tolerance_default()};
    int32_t max_pixels = 0;
    const flag flags[] = {
        {"max-diff", "N", &AS_COUNT, &job.tolerance.max_diff, "let any pixel differ by N codes"},
        {"max-pixels", "N", &AS_COUNT, &max_pixels, "let N pixels differ by more than that"},
        {"alpha", NULL, &AS_SWITCH, &job.tolerance.alpha, "compare alpha too"},
        {"diff", "OUT.png", &AS_OUTPUT, &job.diff, "draw both images beside a heat map"},
        CAPTURE_FLAGS(&job.capture),
        JSON_FLAG(&job.json),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    job.tolerance.max_pixels = max_pixels;
    const bool loaded = load_picture(operands[0], &job.expected) &&
                        load_capture(operands[1], &job.capture, &job.actual);
    const exit_status status = loaded ? compare(&job) : STATUS_TROUBLE;
    sconce_image_free(&job.expected);
    sconce_image_free(&job.actual);
    return status;
}
