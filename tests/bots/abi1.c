/* A plugin as it was compiled against the first release of ABI 1, which is why it does not include the header. It calls
 * every function of the host, and tells what it has learnt as a JSON error. Its declarations must never change. */

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    size_t size;
    uint32_t threads, lines, depth, moves_to_go;
    uint64_t nodes;
    double move_time, clock_time, increment;
} Limits;

typedef struct {
    size_t size;
    const uint32_t *path;
    uint32_t path_length, rank, depth;
    int32_t mate_plies;
    double score;
    uint64_t nodes;
} Report;

typedef struct {
    size_t size;
    int32_t (*turn)(void *);
    uint32_t (*child_count)(void *);
    double (*probability)(void *, uint32_t);
    size_t (*move_text)(void *, uint32_t, char *, size_t);
    void (*push)(void *, uint32_t), (*pop)(void *);
    uint64_t (*hash)(void *);
    bool (*is_quiet)(void *);
    double (*evaluate)(void *, int32_t);
    size_t (*evaluate_children)(void *, int32_t, double *, size_t);
    int32_t (*outcome)(void *, int32_t);
    size_t (*board)(void *, int32_t *, size_t), (*position_text)(void *, char *, size_t);
    void *(*fork)(void *), (*release)(void *);
    const char *(*game)(void *);
    double (*rule_number)(void *, const char *);
    const char *(*rule_text)(void *, const char *);
    double (*option_number)(void *, const char *);
    const char *(*option_text)(void *, const char *);
    bool (*has_evaluation)(void *);
    const Limits *(*limits)(void *);
    uint64_t (*seed)(void *);
    bool (*should_stop)(void *), (*should_deepen)(void *, uint32_t);
    void (*report)(void *, const Report *), (*log)(void *, const char *), (*set_error)(void *, const char *);
} Host;

static void *create(const Host *host, void *call) {
    (void)call;
    return (void *)host;
}

static void tell_board(const Host *host, void *call, void *cursor) {
    int32_t board[256];
    char text[1000], *end = text;
    for (size_t at = 0, count = host->board(cursor, board, 256); at < count; at++) end += sprintf(end, ",%d", board[at]);
    sprintf(end, "]");
    text[0] = '[';
    host->set_error(call, text);
}

static void tell_all(const Host *host, void *call, void *cursor) {
    char text[1000], move[4], position[200];
    double first = 9, values[2] = {9, 9};
    size_t length = host->move_text(cursor, 0, move, sizeof move), count = host->evaluate_children(cursor, 1, values, 1);
    host->position_text(cursor, position, sizeof position);
    host->push(cursor, 0);
    void *fork = host->fork(cursor);
    first = host->evaluate(fork, 0);
    int32_t outcome = host->outcome(fork, 1), turn = host->turn(fork);
    host->pop(cursor);
    bool hash_differs = host->hash(fork) != host->hash(cursor);
    host->release(fork);
    const Limits *limits = host->limits(call);
    snprintf(text, sizeof text,
             "{\"turns\":[%d,%d],\"children\":[%u,%zu,%g],\"move\":[\"%s\",%zu],\"position\":\"%s\",\"quiet\":%d,"
             "\"hash_differs\":%d,\"values\":[%g,%g,%g],\"outcome\":%d,\"game\":[\"%s\",%g,\"%s\"],\"lent\":%d,"
             "\"limits\":[%u,%u,%u,%u,%llu,%g,%g,%g],\"seed\":%llu,\"go_on\":[%d,%d,%d],\"board\":%zu}",
             host->turn(cursor), turn, host->child_count(cursor), count, host->probability(cursor, 0), move, length,
             position, host->is_quiet(cursor), hash_differs, first, values[0], values[1], outcome, host->game(call),
             host->rule_number(call, "order"), host->rule_text(call, "order"), host->has_evaluation(call),
             limits->threads, limits->lines, limits->depth, limits->moves_to_go, (unsigned long long)limits->nodes,
             limits->move_time, limits->clock_time, limits->increment, (unsigned long long)host->seed(call),
             !host->should_stop(call), host->should_deepen(call, 2), host->should_deepen(call, 3),
             host->board(cursor, NULL, 0));
    host->set_error(call, text);
}

static uint32_t choose(void *bot, void *call, void *cursor) {
    const Host *host = bot;
    const uint32_t path[] = {1, 0};
    host->log(call, host->option_text(call, "tell"));
    if (host->option_number(call, "tell") == 1) tell_all(host, call, cursor);
    else if (host->option_number(call, "tell") == 2) tell_board(host, call, cursor);
    else host->report(call, &(Report){sizeof(Report), path, 2, 0, 5, -4, 1.5, 77});
    return UINT32_MAX;
}

const void *spielwerk_plugin(uint32_t abi) {
    static const struct {
        size_t size;
        uint32_t abi;
        const char *manifest;
        void *(*create)(const Host *, void *);
        uint32_t (*choose)(void *, void *, void *);
        void (*evaluate)(void), (*destroy)(void);
    } plugin = {sizeof plugin, 1, "{\"name\":\"abi1\",\"options\":[{\"name\":\"tell\",\"type\":\"integer\",\"default\":0}]}",
                create, choose, NULL, NULL};
    return abi == 1 ? &plugin : NULL;
}
