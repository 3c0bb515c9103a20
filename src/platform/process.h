/* The running process: its aligned memory, its locale and its interrupts. */
#ifndef SCONCE_PLATFORM_PROCESS_H
#define SCONCE_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `size` is a multiple of `alignment`. Windows cannot release such memory with free. */
void *sconce_aligned_alloc(size_t alignment, size_t size);
void sconce_aligned_free(void *memory);

/* Asks the system to give a large block large pages, where it has them. Filling a picture is
 * otherwise slowed by a fault for every 4 kB. It returns the block, which may be NULL. */
void *sconce_prefer_large_pages(void *memory, size_t size);

/* Between these two calls, this thread reads and prints numbers as the C locale does, whatever
 * locale the program that hosts the library has set. */
typedef struct hosts_locale {
    void *saved;
    int mode;
} hosts_locale;

bool sconce_enter_c_locale(hosts_locale *hosts); /* false if memory ran out */
void sconce_leave_c_locale(const hosts_locale *hosts);

/* Until they are released, signals that end the program wait, in this thread and in those that it
 * starts. On Windows, Ctrl+C waits, in a program that starts through program.h. */
typedef struct held_interrupts {
    uint32_t held_before; /* a bit for each signal that was already held */
} held_interrupts;

held_interrupts sconce_hold_interrupts(void);
bool sconce_interrupt_is_waiting(const held_interrupts *held);
void sconce_release_interrupts(const held_interrupts *held);

#endif
