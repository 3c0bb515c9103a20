/* Finds the frames that the engines' exporters have saved. A frame is a folder with a scene.json
 * and a capture.png, or an archive of one. */
#ifndef SCONCE_CLI_EXPORTED_FRAMES_H
#define SCONCE_CLI_EXPORTED_FRAMES_H

#include "cli/paths.h"

#define FRAME_SCENE "scene.json"
#define FRAME_CAPTURE "capture.png"

/* Each list has paths from the top folder, and "" for the top folder itself. */
typedef struct frame_search {
    const char *top;
    const char *outputs[2];     /* the run's own files or folders; either may be NULL */
    folder_listing frames;      /* at any depth */
    folder_listing emptied;     /* folders that look like a frame whose files are gone */
    folder_listing passed_over; /* other folders in which a frame might have been expected */
} frame_search;

/* Fills the lists, or prints why not. Free them even then. */
bool find_frames(frame_search *search);
void free_frame_search(frame_search *search);

#endif
