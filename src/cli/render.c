#include "cli/commands.h"
#include "cli/frame_names.h"
#include "cli/guard.h"
#include "cli/layer_flag.h"
#include "cli/scene_input.h"
#include "cli/stage_image.h"
#include "cli/stage_output.h"

static const command_help HELP = {
    .name = "sconce render",
    .usage = "SCENE [-o OUT.png] [--stage STAGE] [--time T | --frames A:B --fps N]",
    .about = "Draws a scene file or a Tiled map. Every kernel and thread count gives the same\n"
             "pixels. With --stage all, OUT.png becomes OUT.diffuse.png and so on.\n",
    .examples = "  sconce render scenes/dungeon.json -o dungeon.png\n"
                "  sconce render level.tmx --stage all\n"
                "  sconce render frame/scene.json --stage light --layer hud\n"
                "  sconce render lights.json --diffuse my-diffuse.png -o lit.png\n"
                "  sconce render scenes/fireball.json --frames 0:60 --fps 30 -o fire-%04d.png\n",
    .least_operands = 1,
    .most_operands = 1};

typedef struct request {
    stage_output output;
    frame_range frames; /* its end is 0 without --frames */
    float fps;
    const char *layer_name;
    size_t layer;
    scene_input input;
} request;

static bool parse_frames(const char *text, void *target) {
    frame_range *frames = target;
    int32_t n[2];
    if (!parse_integers(text, ':', n, 2))
        return false;
    frames->first = n[0];
    frames->end = n[1];
    return n[0] >= 0 && n[0] < n[1];
}

static const flag_type AS_FRAMES = {parse_frames, "A:B, whole numbers with 0 <= A < B"};

typedef struct drawing {
    const sconce_frame *frame;
    const sconce_options *options;
    size_t layer;
} drawing;

static bool draw_stage(const void *context, sconce_stage stage, const sconce_image *image,
                       sconce_error *error) {
    const drawing *what = context;
    const sconce_targets targets = sconce_targets_for(stage, image);
    return stage == SCONCE_STAGE_NORMALS
               ? sconce_render_normals(what->frame, what->options, image, error)
               : sconce_render_layer(what->frame, what->options, what->layer, &targets, error);
}

static float time_of_frame(const request *job, int32_t number) {
    return (float)(number / (double)job->fps);
}

static exit_status save_frame(void *context, int32_t item, const sconce_options *options) {
    const request *job = context;
    const int32_t number = job->frames.first + item;
    path name;
    const stage_output output = {name.text, job->output.all, job->output.stage};
    sconce_frame *frame = sample_scene(&job->input, time_of_frame(job, number));
    const bool saved = frame && name_frame(job->output.name, number, &name) &&
                       save_stages(&output, job->input.path, frame, draw_stage,
                                   &(drawing){frame, options, job->layer});
    sconce_frame_free(frame);
    return saved ? STATUS_PASSED : STATUS_TROUBLE;
}

static bool save_sequence(request *job, const sconce_options *options) {
    const task_list frames = {.noun = "frames",
                              .count = job->frames.end - job->frames.first,
                              .part = job->frames.part,
                              .stops_at_trouble = true,
                              .task = save_frame,
                              .context = job};
    return run_tasks(&frames, options) == STATUS_PASSED;
}

static bool check_sequence(const request *job, scene_flags *given) {
    if (!job->frames.end)
        return (job->fps == 0 || REFUSE("--fps goes with --frames A:B")) &&
               (!job->frames.part.count || REFUSE("--shard goes with --frames A:B"));
    if (job->fps == 0)
        return REFUSE("--frames needs --fps N");
    if (!isnan(given->time))
        return REFUSE("give --time or --frames, not both");
    const char *name = job->output.name ? job->output.name : "";
    if (!has_place_for_number(name) && sconce_file_kind(name) != FILE_NULL)
        return REFUSE("--frames needs -o with a place for the number, such as walk-%%04d.png");
    given->time = time_of_frame(job, job->frames.first);
    return true;
}

exit_status run_render(int argc, char **argv) {
    request job = {.output = default_stage_output()};
    scene_flags given = no_scene_flags();
    const flag flags[] = {
        STAGE_OUTPUT_FLAGS(&job.output),
        LAYER_FLAG(&job.layer_name, "whose diffuse and light stages to draw (default main)"),
        {"frames", "A:B", &AS_FRAMES, &job.frames, "write frames A to B-1; -o needs %d or %04d"},
        {"fps", "N", &AS_POSITIVE, &job.fps, "frames a second: frame k is at time k / N"},
        SHARD_FLAG(&job.frames.part, "frames"),
        SCENE_FLAGS(&given),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    const sconce_stage stage = job.output.stage;
    bool done = check_sequence(&job, &given) && check_layer_stage(job.layer_name, stage) &&
                open_scene(&job.input, operands[0], &given) &&
                find_layer(job.layer_name, operands[0], job.input.frame, &job.layer) &&
                (job.frames.end ? declare_frames(&job.output, operands[0], job.frames)
                                : declare_stages(&job.output, operands[0])) &&
                confirm_outputs();
    if (done && (stage == SCONCE_STAGE_DIFFUSE || stage == SCONCE_STAGE_FINAL))
        warn_if_diffuse_is_black(&job.input, job.input.frame);
    if (done)
        done = job.frames.end
                   ? save_sequence(&job, &given.options)
                   : save_stages(&job.output, job.input.path, job.input.frame, draw_stage,
                                 &(drawing){job.input.frame, &given.options, job.layer});
    close_scene(&job.input);
    return done ? STATUS_PASSED : STATUS_TROUBLE;
}
