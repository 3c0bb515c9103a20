#ifndef SCONCE_PLATFORM_CLOCK_H
#define SCONCE_PLATFORM_CLOCK_H

/* Since some fixed moment. It never runs backwards. */
double sconce_now_in_ms(void);

#endif
