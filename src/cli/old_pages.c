#include "cli/old_pages.h"

#include "cli/output.h"
#include "cli/own_files.h"
#include "platform/files.h"
#include "report/page.h"
#include "report/verdict_page.h"

#include <stdlib.h>

bool withdraw_page(const char *file, const char *why) {
    char *text = read_old_text(file);
    const bool is_page = text && report_find_page_data(text);
    free(text);
    sconce_error error;
    return !is_page ||
           report_write_verdict_page(file, report_trouble_data(NULL, NULL, why), &error) ||
           sconce_remove_file(file) || REFUSE("%s", error.message);
}

bool withdraw_old_page(const char *file) {
    return withdraw_page(file, "The last run is still at work, or it ended without a result. What "
                               "it printed says why.");
}
