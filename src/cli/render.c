#include "cli/commands.h"
#include "cli/scene_input.h"
#include "cli/stage_output.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const command_help HELP = {
    .name = "sconce render",
    .usage = "SCENE [-o OUT.png] [--stage STAGE] [--time T | --frames A:B --fps N]",
    .about = "Draws a scene file or a Tiled map. Every kernel and thread count gives the same\n"
             "pixels. With --stage all, OUT.png becomes OUT.diffuse.png and so on.\n",
    .examples = "  sconce render scenes/dungeon.json -o dungeon.png\n"
                "  sconce render level.tmx --stage all\n"
                "  sconce render lights.json --diffuse my-diffuse.png -o lit.png\n"
                "  sconce render scenes/fireball.json --frames 0:60 --fps 30 -o fire-%04d.png\n",
    .least_operands = 1,
    .most_operands = 1};

/* A name with one %d or %04d in it. Any other % is just a character. */
typedef struct numbered_name {
    const char *before, *after; /* NULL if it has no place for a number */
    int32_t before_length, digits;
} numbered_name;

typedef struct request {
    stage_output output;
    int32_t frames[2];
    float fps;
    scene_input input;
    numbered_name numbered;
    sconce_options frame_options;
} request;

static bool parse_frames(const char *text, void *target) {
    int32_t *frames = target;
    return parse_integers(text, ':', frames, 2) && frames[0] >= 0 && frames[0] < frames[1];
}

static const flag_type AS_FRAMES = {parse_frames, "A:B, whole numbers with 0 <= A < B"};

typedef struct drawing {
    const sconce_frame *frame;
    const sconce_options *options;
} drawing;

static bool draw_stage(const void *context, picture_kind kind, const sconce_image *image,
                       sconce_error *error) {
    const drawing *what = context;
    return kind.is_normals ? sconce_render_normals(what->frame, what->options, image, error)
                           : sconce_render(what->frame, what->options, kind.stage, image, error);
}

/* If there are several places for the number, the last counts. */
static numbered_name read_numbered_name(const char *text) {
    enum { MOST_WIDTH_DIGITS = 2 };
    numbered_name name = {0};
    for (const char *mark = strchr(text, '%'); mark; mark = strchr(mark + 1, '%')) {
        const size_t width_digits = strspn(mark + 1, "0123456789");
        if (width_digits <= MOST_WIDTH_DIGITS && mark[1 + width_digits] == 'd')
            name = (numbered_name){text, mark + width_digits + 2, (int32_t)(mark - text),
                                   (int32_t)strtol(mark + 1, NULL, 10)};
    }
    return name;
}

static bool name_frame(const request *job, int32_t number, path *result) {
    const numbered_name *name = &job->numbered;
    return name->before ? make_path(result, "%.*s%0*d%s", name->before_length, name->before,
                                    name->digits, number, name->after)
                        : make_path(result, "%s", job->output.name);
}

static bool declare_frames(const request *job) {
    path name;
    const stage_output output = {name.text, job->output.all, job->output.kind};
    for (int32_t number = job->frames[0]; number < job->frames[1]; number++)
        if (!name_frame(job, number, &name) || !declare_stages(&output, job->input.path))
            return false;
    return true;
}

static float time_of_frame(const request *job, int32_t number) {
    return (float)(number / (double)job->fps);
}

static bool save_frame(const request *job, int32_t number) {
    path name;
    const stage_output output = {name.text, job->output.all, job->output.kind};
    sconce_frame *frame = sample_scene(&job->input, time_of_frame(job, number));
    const bool saved = frame && name_frame(job, number, &name) &&
                       save_stages(&output, job->input.path, frame, draw_stage,
                                   &(drawing){frame, &job->frame_options});
    sconce_frame_free(frame);
    return saved;
}

typedef struct frame_queue {
    pthread_mutex_t lock;
    const request *job;
    int32_t next, done;
    bool failed;
    held_interrupts held;
} frame_queue;

static bool has_work(const frame_queue *queue) {
    return queue->next < queue->job->frames[1] && !queue->failed;
}

static void *take_frames(void *argument) {
    frame_queue *queue = argument;
    const request *job = queue->job;
    pthread_mutex_lock(&queue->lock);
    while (has_work(queue) && !sconce_interrupt_is_waiting(&queue->held)) {
        const int32_t number = queue->next++;
        pthread_mutex_unlock(&queue->lock);
        const bool saved = save_frame(job, number);
        pthread_mutex_lock(&queue->lock);
        queue->failed |= !saved;
        if (!queue->failed)
            show_progress("frames", ++queue->done, job->frames[1] - job->frames[0]);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* An interrupt waits for the frames in hand: taken by one thread, it would leave another's
 * temporary file behind. */
static void run_queue(frame_queue *queue, int32_t threads) {
    queue->held = sconce_hold_interrupts();
    pthread_t *others = calloc((size_t)threads, sizeof *others);
    int32_t started = 0;
    while (others && started < threads - 1 &&
           pthread_create(&others[started], NULL, take_frames, queue) == 0)
        started++;
    take_frames(queue);
    while (started > 0)
        pthread_join(others[--started], NULL);
    free(others);
    sconce_release_interrupts(&queue->held);
}

/* Encoding takes longer than lighting and has one thread, so frames get the threads first. */
static bool save_sequence(request *job, const sconce_options *options) {
    job->frame_options = sconce_options_resolve(options);
    const int32_t threads = job->frame_options.threads, count = job->frames[1] - job->frames[0];
    const int32_t at_once = count < threads ? count : threads;
    job->frame_options.threads = threads / at_once;
    frame_queue queue = {.lock = PTHREAD_MUTEX_INITIALIZER, .job = job, .next = job->frames[0]};
    while (has_work(&queue)) /* again after a signal that is ignored, as under nohup */
        run_queue(&queue, at_once);
    return !queue.failed;
}

static bool check_sequence(request *job, scene_flags *given) {
    if (!job->frames[1])
        return job->fps == 0 || REFUSE("--fps goes with --frames A:B");
    if (job->fps == 0)
        return REFUSE("--frames needs --fps N");
    if (!isnan(given->time))
        return REFUSE("give --time or --frames, not both");
    const char *name = job->output.name ? job->output.name : "";
    job->numbered = read_numbered_name(name);
    if (!job->numbered.before && sconce_file_kind(name) != FILE_NULL)
        return REFUSE("--frames needs -o with a place for the number, such as walk-%%04d.png");
    given->time = time_of_frame(job, job->frames[0]);
    return true;
}

exit_status run_render(int argc, char **argv) {
    request job = {.output = default_stage_output()};
    scene_flags given = no_scene_flags();
    const flag flags[] = {
        STAGE_OUTPUT_FLAGS(&job.output),
        {"frames", "A:B", &AS_FRAMES, job.frames, "write frames A to B-1; -o needs %d or %04d"},
        {"fps", "N", &AS_POSITIVE, &job.fps, "frames a second: frame k is at time k / N"},
        SCENE_FLAGS(&given),
        {0}};
    char **operands = parse_flags(&HELP, flags, argc, argv);
    bool done = check_sequence(&job, &given) && open_scene(&job.input, operands[0], &given) &&
                (job.frames[1] ? declare_frames(&job) : declare_stages(&job.output, operands[0]));
    if (done && !job.output.kind.is_normals && job.output.kind.stage != SCONCE_STAGE_LIGHT)
        warn_if_diffuse_is_black(&job.input, job.input.frame);
    if (done)
        done = job.frames[1] ? save_sequence(&job, &given.options)
                             : save_stages(&job.output, job.input.path, job.input.frame, draw_stage,
                                           &(drawing){job.input.frame, &given.options});
    close_scene(&job.input);
    return done ? STATUS_PASSED : STATUS_TROUBLE;
}
