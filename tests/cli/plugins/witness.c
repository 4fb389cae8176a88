/* Plays the first move, and logs whether it has the host's evaluation. */

#include "spielwerk_bot.h"

static const SpielwerkHost *host;

static void *create(const SpielwerkHost *given, SpielwerkCall *call) {
    (void)call;
    host = given;
    return NULL;
}

static uint32_t choose(void *bot, SpielwerkCall *call, SpielwerkCursor *cursor) {
    (void)bot;
    host->log(call, host->has_evaluation(call) ? "lent" : "denied");
    if (host->evaluate(cursor, SPIELWERK_WHITE) != 0) host->log(call, "not even");
    return 0;
}

const SpielwerkPlugin *spielwerk_plugin(uint32_t abi) {
    static SpielwerkPlugin plugin = {sizeof plugin, SPIELWERK_ABI, "{\"name\":\"witness\"}", create, choose, NULL, NULL};
    return abi == SPIELWERK_ABI ? &plugin : NULL;
}
