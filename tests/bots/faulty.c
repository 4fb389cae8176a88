/* A plugin that breaks in the way that its option `fault` names, or while loading as a macro says. */

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "spielwerk_bot.h"

#ifndef MANIFEST
#define MANIFEST "{\"name\":\"faulty\",\"options\":[{\"name\":\"fault\",\"type\":\"text\",\"default\":\"none\"}]}"
#endif

static const SpielwerkHost *host;
static volatile bool forever = true;
static char *volatile nowhere;

__attribute__((constructor)) static void load(void) {
#if defined(HANG_WHILE_LOADING)
    while (forever) sleep(1);
#elif defined(CRASH_WHILE_LOADING)
    *nowhere = 1;
#elif defined(UNDEFINED_FUNCTION)
    extern void no_such_function(void);
    if (!forever) no_such_function();
#endif
}

static void *create(const SpielwerkHost *given, SpielwerkCall *call) {
    (void)call;
    host = given;
    return NULL;
}

static void report(SpielwerkCall *call, uint32_t child, double score) {
    SpielwerkReport line = {.size = sizeof line, .path = &child, .path_length = 1, .depth = 1, .score = score};
    host->report(call, &line);
}

static uint32_t choose(void *bot, SpielwerkCall *call, SpielwerkCursor *cursor) {
    (void)bot;
    const char *fault = host->option_text(call, "fault");
#define IS(name) (fault && strcmp(fault, name) == 0)
    if (IS("segfault")) *nowhere = 1;
    if (IS("abort")) abort();
    if (IS("exit")) exit(7);
    while (IS("loop") && forever) {}
    while (IS("deaf") && forever) host->should_stop(call);
    while (IS("memory") && forever) memset(nowhere = malloc(1 << 20), 1, 1 << 20);
    while (IS("chatter") && !host->should_stop(call)) report(call, 1, 2.5);
    if (IS("print")) {
        printf("{\"id\":4,\"result\":{\"bestmove\":\"printed\"}} %d\n", getchar());
        fflush(stdout);
        host->log(call, "logged");
    }
#ifndef _WIN32
    if (IS("family")) {
        /* The report's score tells the test which process group to watch. */
        if (fork() != 0) {
            host->should_deepen(call, 1);
            sleep(1);
            report(call, 0, getpgrp());
        }
        while (forever) sleep(1);
    }
#endif
    if (IS("push")) host->push(cursor, host->child_count(cursor));
    if (IS("pop")) host->pop(cursor);
    if (IS("player")) host->evaluate(cursor, SPIELWERK_CHANCE);
    if (IS("null")) host->turn(NULL);
    if (IS("release")) host->release(cursor);
    if (IS("leak")) host->fork(cursor);
    if (IS("nan")) report(call, 0, NAN);
    if (IS("path")) report(call, 99, 0);
    if (IS("error")) host->set_error(call, "my own words");
    if (IS("chatter") || IS("unreported")) return SPIELWERK_REPORTED;
    return IS("index") ? 99 : 0;
}

static double evaluate(void *bot, SpielwerkCall *call, SpielwerkCursor *cursor, int32_t player) {
    (void)player;
    return choose(bot, call, cursor);
}

#ifdef MISSING_SYMBOL
#define spielwerk_plugin misspelt_plugin
#endif

const SpielwerkPlugin *spielwerk_plugin(uint32_t abi) {
    static SpielwerkPlugin plugin = {sizeof plugin, SPIELWERK_ABI, MANIFEST, create, choose, evaluate, NULL};
#if defined(REFUSES_ABI)
    abi = 0;
#elif defined(OTHER_ABI)
    plugin.abi = 2;
#elif defined(SHORT_TABLE)
    plugin.size = 16;
#elif defined(NO_CHOOSE)
    plugin.choose = NULL;
#endif
    return abi == SPIELWERK_ABI ? &plugin : NULL;
}
