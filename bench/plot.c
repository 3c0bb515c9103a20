/* Throughput against radius and against the number of lights, as an SVG file. */
#include "race.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>

enum {
    POINTS = 6,
    PANEL_WIDTH = 340,
    PANEL_HEIGHT = 240,
    MARGIN = 60,
    DECADES = 3,
    LEAST_DECADE = 1
};

typedef struct series {
    const char *title, *axis;
    int32_t steps[POINTS];
    double sconce[POINTS], llvmpipe[POINTS]; /* million fragments a second */
} series;

static void measure(series *line, int32_t point, workload recipe, int32_t threads) {
    const light_times times = race_lights(&recipe, threads, false, 3);
    line->sconce[point] = times.fragments / times.sconce_ms[SCONCE_ISA_AUTO] / 1e3;
    line->llvmpipe[point] = times.fragments / times.llvmpipe_ms / 1e3;
}

static workload lights_at_1080p(int32_t count, float least_radius, float most_radius) {
    return (workload){"", 1920, 1080, count, least_radius, most_radius, .gain = 0.5F};
}

static double x_of(int32_t point) {
    return PANEL_WIDTH * (point + 0.5) / POINTS;
}

static double y_of(double throughput) {
    return PANEL_HEIGHT * (1 - (log10(throughput) - LEAST_DECADE) / (DECADES + 0.9));
}

static void draw_line(FILE *svg, const double *values, const char *name, const char *color) {
    fprintf(svg, "<polyline fill='none' stroke='%s' stroke-width='2.5' points='", color);
    for (int32_t i = 0; i < POINTS; i++)
        fprintf(svg, "%.1f,%.1f ", x_of(i), y_of(values[i]));
    fprintf(svg, "'/>\n<text x='%.1f' y='%.1f' fill='%s'>%s</text>\n", x_of(3),
            y_of(values[3]) + 20, color, name);
}

static void draw_panel(FILE *svg, const series *line, int32_t left) {
    fprintf(svg, "<g transform='translate(%d %d)'>\n", left, MARGIN);
    fprintf(svg, "<text x='%d' y='-10'>%s</text>\n", PANEL_WIDTH / 2, line->title);
    fprintf(svg, "<text x='%d' y='%d'>%s</text>\n", PANEL_WIDTH / 2, PANEL_HEIGHT + 40, line->axis);
    for (int32_t decade = LEAST_DECADE; decade <= LEAST_DECADE + DECADES; decade++) {
        const double value = pow(10, decade), y = y_of(value);
        fprintf(svg,
                "<path d='M0 %.1fh%d' stroke='#ddd'/><text x='-6' y='%.1f' "
                "text-anchor='end'>%.0f</text>\n",
                y, PANEL_WIDTH, y + 4, value);
    }
    for (int32_t i = 0; i < POINTS; i++)
        fprintf(
            svg,
            "<text x='%.1f' y='%d'>%d</text><text x='%.1f' y='%.1f' fill='#b45309'>%.0fx</text>\n",
            x_of(i), PANEL_HEIGHT + 18, line->steps[i], x_of(i), y_of(line->sconce[i]) - 9,
            line->sconce[i] / line->llvmpipe[i]);
    draw_line(svg, line->sconce, "Sconce", "#b45309");
    draw_line(svg, line->llvmpipe, "llvmpipe", "#475569");
    fputs("</g>\n", svg);
}

void bench_plot(int32_t threads) {
    series by_radius = {
        "About 20 million fragments", "radius in pixels", {4, 12, 32, 100, 320, 1000}, {0}, {0}};
    series by_count = {
        "Radii from 8 to 40", "lights", {100, 300, 1000, 3000, 10000, 30000}, {0}, {0}};
    for (int32_t i = 0; i < POINTS; i++) {
        const int32_t radius = by_radius.steps[i];
        measure(&by_radius, i,
                lights_at_1080p(8 + 5000000 / (radius * radius), (float)radius, (float)radius),
                threads);
        measure(&by_count, i, lights_at_1080p(by_count.steps[i], 8, 40), threads);
    }
    const int32_t width = 2 * (PANEL_WIDTH + MARGIN) + 20;
    FILE *svg = required(fopen("throughput.svg", "w"));
    fprintf(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
        "font-size='13' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n"
        "<text x='%d' y='22' font-size='15'>The light pass at 1080p, in million fragments a "
        "second</text>\n",
        width, PANEL_HEIGHT + 2 * MARGIN, width / 2);
    draw_panel(svg, &by_radius, MARGIN);
    draw_panel(svg, &by_count, PANEL_WIDTH + 2 * MARGIN);
    fputs("</svg>\n", svg);
    fclose(svg);
    puts("\nThe plot is build/bench-output/throughput.svg.");
}
