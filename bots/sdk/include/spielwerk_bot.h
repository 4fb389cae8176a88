/* The interface of a Spielwerk plugin bot, for C99 and C++. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A plugin is a dynamic library that exports one function, spielwerk_plugin. The host owns the rules and lends the
 * bot a cursor into the game's tree. A move is an index among the current node's children, so one bot plays every
 * game, board size and rule set.
 *
 * Versions  Every struct begins with its size, and only ever gains fields at its end. A plugin keeps working with
 *           every later host. One that uses a field newer than ABI 1's checks the struct's size first.
 * Memory    Whoever allocates, frees. Strings are UTF-8 and end in a zero byte. The host copies what it is given.
 * Lifetime  A call, and every cursor and pointer that came from it, is valid until the plugin's function returns.
 *           The host's table is valid for ever, and the library is never unloaded.
 * Threads   The host calls the plugin from one thread. Any thread may use a call, also several at once. A cursor
 *           may be used by one thread at a time: fork one for each. All of them finish before the function returns.
 * Misuse    The host checks every index, pop and player. A bad one does not return: the request fails with a message
 *           that names it, and the plugin's process ends. So does meeting a position with over 65,536 moves.
 */
#ifndef SPIELWERK_BOT_H
#define SPIELWERK_BOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The major version of this interface. */
#define SPIELWERK_ABI 1

/* Who acts at a node. The first two are the players. One player may act several times running. */
#define SPIELWERK_WHITE 0
#define SPIELWERK_BLACK 1
#define SPIELWERK_CHANCE 2
#define SPIELWERK_OVER 3

/* What choose returns to play the first move of the best line that it last reported. */
#define SPIELWERK_REPORTED UINT32_MAX

/* One call of the host into the plugin. */
typedef struct SpielwerkCall SpielwerkCall;

/* A place in the game's tree, with the path to it from the root. */
typedef struct SpielwerkCursor SpielwerkCursor;

/* What a search may use. should_stop and should_deepen watch over it, so most bots read only threads and lines. */
typedef struct SpielwerkLimits {
    size_t size;
    uint32_t threads;     /* The most threads to search with, at least 1. */
    uint32_t lines;       /* How many of the best moves to report: from 1 to the number of the root's children. */
    uint32_t depth;       /* UINT32_MAX if there is no such limit. */
    uint32_t moves_to_go; /* The moves until the clock gets more time, or UINT32_MAX. */
    uint64_t nodes;       /* UINT64_MAX if there is no such limit. */
    double move_time;     /* In milliseconds, like the next two; INFINITY if there is no such limit. */
    double clock_time;    /* What the mover has left, or INFINITY. */
    double increment;     /* What each move adds to the clock, or 0. */
} SpielwerkLimits;

/* One line that a search has found. Set size to sizeof(SpielwerkReport), and leave at 0 what you do not know. */
typedef struct SpielwerkReport {
    size_t size;
    const uint32_t *path; /* The moves expected from the root on, each as a child of the node before. */
    uint32_t path_length; /* At least 1. */
    uint32_t rank;        /* 0 is the best line, and replaces all earlier ones. Ranks 1, 2, ... follow in order. */
    uint32_t depth;
    int32_t mate_plies;   /* The plies to the end of a proven result, negative if the mover loses. */
    double score;         /* From the mover's view, in the manifest's unit. It must be finite. */
    uint64_t nodes;       /* At 0, the host's count: one for each push and for each of evaluate_children's values. */
} SpielwerkReport;

/* What the host offers. The functions that fill a buffer write at most `capacity` elements and return how many
 * there are in all, so a capacity of 0 asks for the number. Text is cut and counted as by snprintf. */
typedef struct SpielwerkHost {
    size_t size;

    /* SPIELWERK_WHITE, SPIELWERK_BLACK, SPIELWERK_CHANCE or SPIELWERK_OVER. The draw rules count, with the moves
     * before the root. */
    int32_t (*turn)(SpielwerkCursor *cursor);
    /* 0 exactly when the game is over. Throws and cube actions are children like any move. Their order is fixed for
     * a position, but the root has only those that the request allows. */
    uint32_t (*child_count)(SpielwerkCursor *cursor);
    /* How likely a child is at a chance node; 1 at any other. */
    double (*probability)(SpielwerkCursor *cursor, uint32_t child);
    /* The move to a child, as the protocol writes it. */
    size_t (*move_text)(SpielwerkCursor *cursor, uint32_t child, char *buffer, size_t capacity);
    /* Goes down to a child, at most 100,000 plies below the root. */
    void (*push)(SpielwerkCursor *cursor, uint32_t child);
    /* Goes back up. The root has no parent. */
    void (*pop)(SpielwerkCursor *cursor);
    /* Equal for equal positions, whatever the path to them. Another release may give other numbers. */
    uint64_t (*hash)(SpielwerkCursor *cursor);
    /* False where evaluate would mislead, as before a forced capture. */
    bool (*is_quiet)(SpielwerkCursor *cursor);
    /* The points that a player can expect, by the built-in evaluation; in a finished game, its outcome. A plain win
     * is 1, which gammons and the cube multiply. Later releases evaluate better, on the same scale. */
    double (*evaluate)(SpielwerkCursor *cursor, int32_t player);
    /* The same for each child. */
    size_t (*evaluate_children)(SpielwerkCursor *cursor, int32_t player, double *values, size_t capacity);
    /* The points that a player has won, negative if lost. 0 in a draw and before the end. */
    int32_t (*outcome)(SpielwerkCursor *cursor, int32_t player);
    /* The board as numbers, in the game's layout, which the manual's page on bots gives. More may be appended. */
    size_t (*board)(SpielwerkCursor *cursor, int32_t *numbers, size_t capacity);
    /* The position, as the protocol writes it. */
    size_t (*position_text)(SpielwerkCursor *cursor, char *buffer, size_t capacity);
    /* A second cursor at the same node, with the same path. It must be released before the call ends. */
    SpielwerkCursor *(*fork)(SpielwerkCursor *cursor);
    /* Frees a cursor that fork made. */
    void (*release)(SpielwerkCursor *cursor);

    /* The game's name in the protocol. */
    const char *(*game)(SpielwerkCall *call);
    /* A rule option that is a number, or 0 or 1 for a boolean. NaN if the game has no such rule or it is unset. */
    double (*rule_number)(SpielwerkCall *call, const char *name);
    /* Any rule option as text: a string as it is, the others as JSON. NULL if there is none or it is unset. */
    const char *(*rule_text)(SpielwerkCall *call, const char *name);
    /* The same two for the bot's options: those of its manifest, and hash, the memory in MiB for its tables. */
    double (*option_number)(SpielwerkCall *call, const char *name);
    const char *(*option_text)(SpielwerkCall *call, const char *name);
    /* False in a competition that has switched the built-in evaluation off. It then gives 0 before the end. */
    bool (*has_evaluation)(SpielwerkCall *call);
    /* Outside choose there are none. */
    const SpielwerkLimits *(*limits)(SpielwerkCall *call);
    /* For all random choices, so that a game can be repeated. It may be the same for every move of a game. */
    uint64_t (*seed)(SpielwerkCall *call);
    /* True once the time or the nodes are used up or the search was stopped, and from then on: return at once. It
     * is also the plugin's sign of life, so ask at least every few milliseconds. It costs about as much as a push. */
    bool (*should_stop)(SpielwerkCall *call);
    /* Whether an iteration should follow the finished one of that depth, if it takes as long as all before it. */
    bool (*should_deepen)(SpielwerkCall *call, uint32_t depth);
    /* Tells of progress in choose. The last report gives the result its score, if it begins with the chosen move. */
    void (*report)(SpielwerkCall *call, const SpielwerkReport *report);
    /* Writes a line to the bot's log, which is standard error. What the plugin prints goes there too. */
    void (*log)(SpielwerkCall *call, const char *message);
    /* Makes the request fail with this message. What the plugin's function returns is then ignored. */
    void (*set_error)(SpielwerkCall *call, const char *message);
} SpielwerkHost;

/* What a plugin offers. Neither a C++ exception nor a longjmp may leave these functions. */
typedef struct SpielwerkPlugin {
    size_t size;  /* sizeof(SpielwerkPlugin) */
    uint32_t abi; /* SPIELWERK_ABI */
    /* A JSON object, of which only the name is required. Without "games" the bot plays all, future ones included.
     *
     *   {"name": "mine", "version": "1.0", "about": "what it does", "unit": "points", "games": ["checkers"],
     *    "options": [{"name": "greed", "type": "number", "default": 1, "min": 0, "max": 9, "about": "..."}]}
     *
     * A type is boolean, integer, number, text, or choice with "choices": [...]. Every bot has the options threads,
     * seed and hash; a manifest may list hash to give it another default than 0. */
    const char *manifest;
    /* Makes a bot for one game, under rules and options that stay as they are. Heavy setting up belongs here, not
     * in loading. Any pointer will do, NULL too; to fail, call set_error, and destroy is not called. */
    void *(*create)(const SpielwerkHost *host, SpielwerkCall *call);
    /* Returns a child of the root, or SPIELWERK_REPORTED. The cursor is at the root, where a player is to act, and
     * may be left anywhere. */
    uint32_t (*choose)(void *bot, SpielwerkCall *call, SpielwerkCursor *cursor);
    /* The static score of any position for a player. If this is NULL, the built-in evaluation stands in. */
    double (*evaluate)(void *bot, SpielwerkCall *call, SpielwerkCursor *cursor, int32_t player);
    /* Frees the bot; may be NULL. A process that is killed does not get here. */
    void (*destroy)(void *bot);
} SpielwerkPlugin;

/* The one exported function. It takes the host's major version, and returns a table that is valid for ever, or NULL
 * if the plugin does not speak that version. */
#if defined(_WIN32)
__declspec(dllexport)
#elif defined(__GNUC__)
__attribute__((visibility("default")))
#endif
const SpielwerkPlugin *spielwerk_plugin(uint32_t abi);

#ifdef __cplusplus
}
#endif

#endif
