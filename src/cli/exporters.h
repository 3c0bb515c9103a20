/* The exporters' texts, which are built into the program. */
#ifndef SCONCE_CLI_EXPORTERS_H
#define SCONCE_CLI_EXPORTERS_H

typedef struct exporter {
    const char *engine, *file, *text;
    const char *use; /* finishes "to save a frame, ..." */
} exporter;

/* NULL for an unknown name. */
const exporter *exporter_for(const char *engine);

typedef struct embedded_file {
    const char *name, *text;
} embedded_file;

/* The files that, beside LÖVE's exporter, make a game that plays another game. A zeroed entry ends
 * the list. */
const embedded_file *love_launcher(void);

#endif
