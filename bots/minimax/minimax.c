/* Iterative deepening over alpha-beta, with the expectation at chance nodes. A depth counts decisions, not throws.
 * All values are those of the player at the root, since one side may act several times running. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "spielwerk_bot.h"

#define MAX_DEPTH 64
#define MAX_LINE 32
/* What each ply takes off an outcome, so that it wins soon and loses late. */
#define DELAY 1e-9

typedef struct {
    uint32_t length;
    uint32_t path[MAX_LINE];
} Line;

typedef struct {
    uint32_t child;
    double value;
} Ranked;

typedef struct {
    const SpielwerkHost *host;
    int extension;
    /* The rest is for one search. */
    SpielwerkCall *call;
    SpielwerkCursor *cursor;
    int32_t me;
    bool stopped;
    bool saw_horizon;
} Minimax;

static void *allocate(Minimax *self, size_t count, size_t size) {
    void *memory = malloc(count * size);
    if (!memory) {
        self->host->set_error(self->call, "out of memory");
        self->stopped = true;
    }
    return memory;
}

/* Best first, and equals in the order of the moves, so that every qsort gives the same. */
static int by_value(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    if (a->value != b->value) return a->value > b->value ? -1 : 1;
    return a->child < b->child ? -1 : 1;
}

/* The children as their player likes them at a glance. The caller frees the list. */
static Ranked *rank_children(Minimax *self, int32_t player, uint32_t count) {
    double *values = allocate(self, count, sizeof *values);
    Ranked *ranked = values ? allocate(self, count, sizeof *ranked) : NULL;
    if (ranked) {
        self->host->evaluate_children(self->cursor, player, values, count);
        for (uint32_t child = 0; child < count; child++) ranked[child] = (Ranked){child, values[child]};
        qsort(ranked, count, sizeof *ranked, by_value);
    }
    free(values);
    return ranked;
}

static void prepend(Line *line, uint32_t child, const Line *rest) {
    line->length = rest->length < MAX_LINE ? rest->length + 1 : MAX_LINE;
    line->path[0] = child;
    memcpy(line->path + 1, rest->path, (line->length - 1) * sizeof *line->path);
}

static double search(Minimax *self, int depth, int ply, double alpha, double beta, Line *line);

static double search_child(Minimax *self, uint32_t child, int depth, int ply, double alpha, double beta, Line *line) {
    self->host->push(self->cursor, child);
    double value = search(self, depth, ply + 1, alpha, beta, line);
    self->host->pop(self->cursor);
    return value;
}

static double expect(Minimax *self, int depth, int ply) {
    double sum = 0;
    Line unused;
    for (uint32_t child = 0, count = self->host->child_count(self->cursor); child < count && !self->stopped; child++) {
        double probability = self->host->probability(self->cursor, child);
        sum += probability * search_child(self, child, depth, ply, -INFINITY, INFINITY, &unused);
    }
    return sum;
}

static double decide(Minimax *self, int32_t player, int depth, int ply, double alpha, double beta, Line *line) {
    uint32_t count = self->host->child_count(self->cursor);
    Ranked *ranked = depth > 1 && count > 1 ? rank_children(self, player, count) : NULL;
    bool is_mine = player == self->me;
    double best = is_mine ? -INFINITY : INFINITY;
    for (uint32_t rank = 0; rank < count && alpha < beta && !self->stopped; rank++) {
        uint32_t child = ranked ? ranked[rank].child : rank;
        Line rest;
        double value = search_child(self, child, depth - 1, ply, alpha, beta, &rest);
        if (is_mine ? value > best : value < best) {
            best = value;
            prepend(line, child, &rest);
        }
        if (is_mine && best > alpha) alpha = best;
        if (!is_mine && best < beta) beta = best;
    }
    free(ranked);
    return best;
}

/* Once the search is stopped, its values mean nothing. */
static double search(Minimax *self, int depth, int ply, double alpha, double beta, Line *line) {
    const SpielwerkHost *host = self->host;
    int32_t turn = host->turn(self->cursor);
    line->length = 0;
    if (turn == SPIELWERK_OVER) return host->outcome(self->cursor, self->me) * (1 - DELAY * ply);
    if (depth <= 0 && (depth <= -self->extension || host->is_quiet(self->cursor))) {
        self->saw_horizon = true;
        return host->evaluate(self->cursor, self->me);
    }
    self->stopped = self->stopped || host->should_stop(self->call);
    return turn == SPIELWERK_CHANCE ? expect(self, depth, ply) : decide(self, turn, depth, ply, alpha, beta, line);
}

/* Searches the root's moves, and keeps them best first. Only the first `wanted` get exact values. */
static void search_root(Minimax *self, int depth, Ranked *moves, Line *lines, uint32_t count, uint32_t wanted) {
    for (uint32_t next = 0; next < count && !self->stopped; next++) {
        Ranked move = moves[next];
        Line rest;
        double alpha = next < wanted ? -INFINITY : moves[wanted - 1].value;
        move.value = search_child(self, move.child, depth - 1, 0, alpha, INFINITY, &rest);
        prepend(&lines[move.child], move.child, &rest);
        uint32_t place = next;
        for (; place > 0 && move.value > alpha && move.value > moves[place - 1].value; place--)
            moves[place] = moves[place - 1];
        moves[place] = (Ranked){move.child, move.value > alpha ? move.value : -INFINITY};
    }
}

static void report(Minimax *self, int depth, const Ranked *moves, const Line *lines, uint32_t wanted) {
    for (uint32_t rank = 0; rank < wanted; rank++) {
        const Line *line = &lines[moves[rank].child];
        SpielwerkReport found = {.size = sizeof found, .path = line->path, .path_length = line->length,
                                 .rank = rank, .depth = (uint32_t)depth, .score = moves[rank].value};
        self->host->report(self->call, &found);
    }
}

static uint32_t choose(void *bot, SpielwerkCall *call, SpielwerkCursor *cursor) {
    Minimax *self = bot;
    const SpielwerkHost *host = self->host;
    *self = (Minimax){.host = host, .extension = self->extension, .call = call, .cursor = cursor, .me = host->turn(cursor)};
    uint32_t count = host->child_count(cursor), wanted = host->limits(call)->lines;
    Ranked *moves = rank_children(self, self->me, count);
    Line *lines = allocate(self, count, sizeof *lines);
    if (moves && lines) {
        for (uint32_t child = 0; child < count; child++) lines[child] = (Line){1, {child}};
        report(self, 0, moves, lines, wanted);
        for (int depth = 1; depth <= MAX_DEPTH; depth++) {
            self->saw_horizon = false;
            search_root(self, depth, moves, lines, count, wanted);
            if (self->stopped) break;
            report(self, depth, moves, lines, wanted);
            if (!host->should_deepen(call, (uint32_t)depth) || !self->saw_horizon) break;
        }
    }
    free(moves);
    free(lines);
    return SPIELWERK_REPORTED;
}

static void *create(const SpielwerkHost *host, SpielwerkCall *call) {
    Minimax *self = malloc(sizeof *self);
    if (self) *self = (Minimax){.host = host, .extension = (int)host->option_number(call, "extension")};
    else host->set_error(call, "out of memory");
    return self;
}

const SpielwerkPlugin *spielwerk_plugin(uint32_t abi) {
    static const SpielwerkPlugin plugin = {
        .size = sizeof plugin,
        .abi = SPIELWERK_ABI,
        .manifest = "{\"name\": \"minimax\", \"version\": \"1.0\","
                    " \"about\": \"alpha-beta, with the expectation at chance nodes\","
                    " \"options\": [{\"name\": \"extension\", \"type\": \"integer\", \"default\": 8, \"min\": 0,"
                    " \"max\": 32, \"about\": \"the most plies beyond its depth to reach a quiet position\"}]}",
        .create = create,
        .choose = choose,
        .destroy = free,
    };
    return abi == SPIELWERK_ABI ? &plugin : NULL;
}
